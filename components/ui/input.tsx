"use client";

import { ChevronDown, Eye, EyeOff } from "lucide-react";
import { useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./class-names";
import { useFieldControl } from "./field";

const CONTROL = cn(
  // Below 16 px, iOS zooms the page when a control gets the focus.
  "pointer-coarse:text-lg",
  "w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-sm text-ink shadow-xs placeholder:text-muted/75",
  "focus-visible:border-accent-ink focus-visible:outline-3 focus-visible:outline-offset-0 focus-visible:outline-accent/25",
  "disabled:bg-sunken disabled:text-muted aria-invalid:border-danger aria-invalid:outline-danger/20",
);

/** For text that a machine reads: fixed width, and safe from a phone's corrections. */
const CODE = { spellCheck: false, autoCapitalize: "off", autoCorrect: "off", autoComplete: "off" };

export function Input({ code, className, ...rest }: ComponentProps<"input"> & { code?: boolean }): ReactNode {
  return (
    <input
      {...useFieldControl()}
      {...(code && CODE)}
      className={cn(CONTROL, "h-9", code && "font-mono", className)}
      {...rest}
    />
  );
}

export function Textarea({ code, className, ...rest }: ComponentProps<"textarea"> & { code?: boolean }): ReactNode {
  return (
    <textarea
      {...useFieldControl()}
      {...(code && CODE)}
      className={cn(CONTROL, "py-2", code && "font-mono", className)}
      {...rest}
    />
  );
}

export function PasswordInput(props: ComponentProps<typeof Input>): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <div className="relative">
      <Input autoComplete="new-password" {...props} type={shown ? "text" : "password"} className="pr-9" />
      <Button
        variant="ghost"
        size="icon"
        icon={shown ? EyeOff : Eye}
        aria-label={shown ? "Hide" : "Show"}
        className="absolute top-1 right-1"
        onClick={() => setShown(!shown)}
      />
    </div>
  );
}

/** The browser's own select, which phones and screen readers handle best. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <div className={cn("relative h-9 min-w-0", className)}>
      <select {...useFieldControl()} className={cn(CONTROL, "h-full appearance-none truncate pr-8")} {...rest} />
      <ChevronDown className="pointer-events-none absolute top-1/2 right-2.5 size-3.5 -translate-y-1/2 text-muted" />
    </div>
  );
}
