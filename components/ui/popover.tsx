"use client";

import { Popover as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./class-names";

interface PopoverProps extends ComponentProps<typeof Radix.Content> {
  label: string;
  trigger: ReactNode;
  modal?: boolean;
  open: boolean;
  onOpenChange: (open: boolean) => void;
}

/** A panel that hangs from its button, and never grows past the window. */
export function Popover({ label, trigger, modal, open, onOpenChange, className, ...content }: PopoverProps): ReactNode {
  return (
    <Radix.Root modal={modal} open={open} onOpenChange={onOpenChange}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={8}
          className={cn(
            "z-50 flex max-h-(--radix-popover-content-available-height) max-w-[calc(100vw-1rem)] animate-fade flex-col overflow-hidden rounded-lg border border-line-strong bg-raised shadow-lg outline-none",
            className,
          )}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}
