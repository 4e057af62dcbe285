"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./class-names";
import { useReturnFocus } from "./use-return-focus";

interface DialogProps {
  title: string;
  description: ReactNode;
  /** Left out, only the dialog's own buttons can end it. */
  onClose?: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered, so its form starts afresh each time. A click outside never discards what was typed. */
export function Dialog({ title, description, onClose, wide, children }: DialogProps): ReactNode {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 grid animate-fade grid-cols-1 items-start justify-items-center overflow-y-auto bg-scrim p-3 sm:py-[9vh]">
          <Radix.Content
            onInteractOutside={(event) => event.preventDefault()}
            onCloseAutoFocus={returnFocus}
            className={cn(
              "relative w-full animate-rise rounded-xl border bg-surface shadow-lg outline-none",
              wide ? "max-w-2xl" : "max-w-lg",
            )}
          >
            <div className="p-5 pr-12 wrap-anywhere">
              <Radix.Title className="text-lg font-semibold tracking-tight">{title}</Radix.Title>
              <Radix.Description className="mt-1 text-sm text-muted">{description}</Radix.Description>
            </div>
            {children}
            {onClose && (
              <Button
                variant="ghost"
                size="icon"
                icon={X}
                aria-label="Close"
                className="absolute top-4 right-4"
                onClick={onClose}
              />
            )}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogBody({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-col gap-4 px-5 pb-5 empty:hidden">{children}</div>;
}

export function DialogFooter({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex flex-wrap justify-end gap-2 rounded-b-xl border-t bg-sunken px-5 py-3">{children}</div>;
}
