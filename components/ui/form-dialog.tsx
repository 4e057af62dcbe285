"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { Dialog, DialogBody, DialogFooter } from "./dialog";

interface FormDialogProps extends ComponentProps<typeof Dialog> {
  onClose: () => void;
  submitLabel: string;
  variant?: "danger" | "primary";
  /** What `useApiForm` returned. */
  form: { submit: ComponentProps<"form">["onSubmit"]; busy: boolean; failure?: string };
}

export function FormDialog({
  form,
  submitLabel,
  variant = "primary",
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  return (
    <Dialog {...dialog}>
      <form noValidate onSubmit={form.submit}>
        <DialogBody>
          {children}
          {form.failure && <Callout tone="danger">{form.failure}</Callout>}
        </DialogBody>
        <DialogFooter>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={variant} busy={form.busy}>
            {submitLabel}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
