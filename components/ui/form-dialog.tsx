"use client";

import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { Dialog, DialogBody, DialogFooter } from "./dialog";
import { useLeaveWarning } from "./use-leave-warning";

interface FormDialogProps extends ComponentProps<typeof Dialog> {
  onClose: () => void;
  submitLabel: string;
  variant?: "danger" | "primary";
  /** What `useApiForm` returned. */
  form: { submit: ComponentProps<"form">["onSubmit"]; busy: boolean; unsaved: boolean; failure?: string };
}

/** Cancel means to discard the input. Every other way out asks first. */
export function FormDialog({
  form,
  submitLabel,
  variant = "primary",
  children,
  ...dialog
}: FormDialogProps): ReactNode {
  useLeaveWarning(form.unsaved);
  function close(): void {
    if (!form.unsaved || confirm("Discard what you typed? It hasn't been saved.")) dialog.onClose();
  }
  return (
    <Dialog {...dialog} onClose={close}>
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
