"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog, DialogBody, DialogFooter } from "./dialog";
import { SecretValue } from "./secret-value";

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
        <SecretValue value={secret} />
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
