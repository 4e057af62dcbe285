"use client";

import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import { DropdownMenu as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./class-names";

const ITEM =
  "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 text-sm outline-none select-none data-disabled:opacity-50 data-highlighted:bg-hover";

export function Menu({
  trigger,
  className,
  ...content
}: ComponentProps<typeof Radix.Content> & { trigger: ReactNode }): ReactNode {
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          align="end"
          sideOffset={6}
          collisionPadding={8}
          className={cn(
            "z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 animate-fade overflow-y-auto rounded-lg border bg-raised p-1 shadow-lg outline-none",
            className,
          )}
          {...content}
        />
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The "…" menu of a table row. */
export function RowMenu({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <Menu
      trigger={<Button variant="ghost" size="icon" icon={Ellipsis} aria-label={label} className="-my-1 align-middle" />}
    >
      {children}
    </Menu>
  );
}

export function MenuItem({
  icon: Icon,
  danger,
  children,
  ...rest
}: ComponentProps<typeof Radix.Item> & { icon?: LucideIcon; danger?: boolean }): ReactNode {
  return (
    <Radix.Item className={cn(ITEM, danger && "text-danger")} {...rest}>
      {Icon && <Icon className={cn("size-3.5", !danger && "text-muted")} />}
      {children}
    </Radix.Item>
  );
}

interface MenuChoicesProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; icon?: LucideIcon }[];
  onChange: (value: Value) => void;
}

export function MenuChoices<Value extends string>({
  label,
  value,
  options,
  onChange,
}: MenuChoicesProps<Value>): ReactNode {
  return (
    <Radix.RadioGroup aria-label={label} value={value} onValueChange={(next) => onChange(next as Value)}>
      <Radix.Label className="px-2 py-1 text-xs text-muted">{label}</Radix.Label>
      {options.map(({ icon: Icon, ...option }) => (
        <Radix.RadioItem key={option.value} value={option.value} className={ITEM}>
          {Icon && <Icon className="size-3.5 text-muted" />}
          <span className="flex-1 truncate">{option.label}</span>
          <Radix.ItemIndicator>
            <Check className="size-3.5 text-accent-ink" />
          </Radix.ItemIndicator>
        </Radix.RadioItem>
      ))}
    </Radix.RadioGroup>
  );
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 h-px bg-line" />;
}
