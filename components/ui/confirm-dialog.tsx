"use client";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "./button";
import { Callout } from "./callout";
import { Dialog, DialogBody, DialogFooter } from "./dialog";

interface ConfirmDialogProps {
  title: string;
  /** What will happen, and to how many things. */
  description: ReactNode;
  confirmLabel: string;
  variant?: "danger" | "primary";
  /** Holds the confirmation back, as while a count loads. */
  disabled?: boolean;
  /** The dialog closes when this resolves, and shows the error when it rejects. */
  onConfirm: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

export function ConfirmDialog({
  confirmLabel,
  variant = "danger",
  disabled,
  onConfirm,
  children,
  ...dialog
}: ConfirmDialogProps): ReactNode {
  const action = useMutation({ mutationFn: onConfirm, onSuccess: dialog.onClose });
  return (
    <Dialog {...dialog}>
      <DialogBody>
        {children}
        {action.error && <Callout tone="danger">{action.error.message}</Callout>}
      </DialogBody>
      <DialogFooter>
        <Button onClick={dialog.onClose}>Cancel</Button>
        <Button
          variant={variant}
          disabled={disabled && !action.isPending}
          busy={action.isPending}
          onClick={() => action.mutate()}
        >
          {confirmLabel}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
