"use client";

import { CircleAlert } from "lucide-react";
import { createContext, use, useId, type AriaAttributes, type ReactNode } from "react";
import { cn } from "./class-names";

type ControlAttributes = AriaAttributes & { id?: string };
const ControlContext = createContext<ControlAttributes>({});

/** The attributes that tie a control to the label, hint and error of the Field around it. */
export function useFieldControl(): ControlAttributes {
  return use(ControlContext);
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  optional?: boolean;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, optional, className, children }: FieldProps): ReactNode {
  const id = useId();
  const noteId = `${id}-note`;
  const control = {
    id,
    "aria-invalid": error ? true : undefined,
    "aria-describedby": error || hint ? noteId : undefined,
  };
  return (
    <div className={cn("flex min-w-0 flex-col gap-1.5", className)}>
      <div className="flex items-baseline justify-between gap-2">
        <label htmlFor={id} className="text-sm font-medium">
          {label}
        </label>
        {optional && <span className="text-xs text-muted">Optional</span>}
      </div>
      <ControlContext value={control}>{children}</ControlContext>
      {error ? (
        <FieldError id={noteId} message={error} />
      ) : (
        hint && (
          <p id={noteId} className="text-xs text-muted">
            {hint}
          </p>
        )
      )}
    </div>
  );
}

/** Several controls under one label. */
export function FieldGroup({ label, hint, error, className, children }: Omit<FieldProps, "optional">): ReactNode {
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 text-sm font-medium">{label}</legend>
      <div className={cn("flex flex-col gap-2", className)}>{children}</div>
      <div className="mt-1.5 empty:hidden">
        {error ? <FieldError message={error} /> : hint && <p className="text-xs text-muted">{hint}</p>}
      </div>
    </fieldset>
  );
}

export function FieldError({ id, message }: { id?: string; message: string }): ReactNode {
  return (
    <p id={id} role="alert" className="flex gap-1.5 text-xs wrap-anywhere text-danger">
      <CircleAlert className="mt-0.5 size-3.5 shrink-0" />
      {message}
    </p>
  );
}
