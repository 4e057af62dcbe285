import type { LucideIcon } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";

type ChoiceProps = Omit<ComponentProps<"input">, "type" | "className"> & { label: string; description?: ReactNode };

function named(id: string, description: ReactNode): ComponentProps<"input"> {
  return { "aria-labelledby": id, "aria-describedby": description ? `${id}-description` : undefined };
}

function Caption({ id, label, description }: { id: string; label: string; description: ReactNode }): ReactNode {
  return (
    <span className="min-w-0 flex-1 wrap-anywhere">
      <span id={id} className="block text-sm font-medium">
        {label}
      </span>
      {description && (
        <span id={`${id}-description`} className="block text-xs text-muted">
          {description}
        </span>
      )}
    </span>
  );
}

export function Checkbox({ label, description, ...rest }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <label className="flex gap-2.5">
      <input type="checkbox" className="mt-0.5 size-4 shrink-0 accent-accent" {...named(id, description)} {...rest} />
      <Caption id={id} label={label} description={description} />
    </label>
  );
}

export function Switch({ label, description, ...rest }: ChoiceProps): ReactNode {
  const id = useId();
  return (
    <label className="flex items-center gap-4">
      <Caption id={id} label={label} description={description} />
      <input
        type="checkbox"
        role="switch"
        className="h-5 w-9 shrink-0 appearance-none rounded-full bg-line-strong p-0.5 transition-colors before:block before:size-4 before:rounded-full before:bg-white before:shadow-xs before:transition-transform checked:bg-accent checked:before:translate-x-4 disabled:opacity-50"
        {...named(id, description)}
        {...rest}
      />
    </label>
  );
}

/** A radio button drawn as a card, for a choice whose options need a sentence each. */
export function RadioCard({ label, description, icon: Icon, ...rest }: ChoiceProps & { icon?: LucideIcon }): ReactNode {
  const id = useId();
  return (
    <label className="relative flex gap-2.5 rounded-lg border border-line-strong p-3 transition-colors hover:bg-sunken has-checked:border-accent has-checked:bg-accent-soft has-checked:[&>svg]:text-accent-ink">
      <input
        type="radio"
        className="absolute inset-0 size-full cursor-pointer appearance-none rounded-lg"
        {...named(id, description)}
        {...rest}
      />
      {Icon && <Icon className="mt-0.5 size-4 shrink-0 text-muted" />}
      <Caption id={id} label={label} description={description} />
    </label>
  );
}
