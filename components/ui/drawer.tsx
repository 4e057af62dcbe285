"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./class-names";
import { useReturnFocus } from "./use-return-focus";

interface DrawerProps {
  title: string;
  side?: "left" | "right";
  actions?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

const SIDES = { left: "left-0 max-w-72 animate-fade border-r", right: "right-0 max-w-3xl animate-slide border-l" };

/** A panel over the page, open for as long as it is rendered. */
export function Drawer({ title, side = "right", actions, onClose, children }: DrawerProps): ReactNode {
  const returnFocus = useReturnFocus();
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-40 animate-fade bg-scrim" />
        <Radix.Content
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            event.preventDefault();
            (event.target as HTMLElement).focus();
          }}
          onCloseAutoFocus={returnFocus}
          className={cn("fixed inset-y-0 z-40 flex w-full flex-col bg-surface shadow-lg outline-none", SIDES[side])}
        >
          <div className="flex h-13 shrink-0 items-center gap-1 border-b pr-3 pl-4 sm:pl-6">
            <Radix.Title className="flex-1 truncate font-semibold">{title}</Radix.Title>
            {actions}
            <Button variant="ghost" size="icon" icon={X} aria-label="Close" onClick={onClose} />
          </div>
          <div className={cn("min-h-0 flex-1 overflow-y-auto", side === "right" && "p-4 sm:p-6")}>{children}</div>
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
