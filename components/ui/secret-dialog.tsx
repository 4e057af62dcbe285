"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { CopyButton } from "./copy-button";
import { Dialog, DialogBody, DialogFooter } from "./dialog";

interface SecretDialogProps {
  title: string;
  description: ReactNode;
  secret: string;
  onDone: () => void;
  children?: ReactNode;
}

/** Shows a secret that may never be seen again, so neither Escape nor a stray click closes it. */
export function SecretDialog({ title, description, secret, onDone, children }: SecretDialogProps): ReactNode {
  return (
    <Dialog title={title} description={description}>
      <DialogBody>
        <div className="flex items-center gap-3 rounded-lg border bg-sunken p-3">
          <code data-testid="secret" className="min-w-0 flex-1 text-sm break-all select-all">
            {secret}
          </code>
          <CopyButton text={secret} label="Copy" labelled />
        </div>
        {children}
      </DialogBody>
      <DialogFooter>
        <Button variant="primary" onClick={onDone}>
          I have saved it
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
