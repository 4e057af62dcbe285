import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./class-names";
import { Link } from "./link";

const VARIANTS = {
  primary: "bg-button text-button-ink shadow-xs hover:brightness-95",
  secondary: "border border-line-strong bg-raised text-ink shadow-xs hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink",
  danger: "bg-danger-solid text-white shadow-xs hover:brightness-95",
};
const SIZES = { sm: "h-7 px-2.5 text-xs", md: "h-8 px-3 text-sm", lg: "h-10 px-4 text-base", icon: "size-7" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  icon?: LucideIcon;
}

export function buttonClass({ variant = "secondary", size = "md" }: Look, className?: string): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors",
    "disabled:opacity-50 aria-busy:cursor-progress [&>svg]:size-3.5 [&>svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

type ButtonProps = Look & ComponentProps<"button"> & { busy?: boolean };

/**
 * While `busy` it ignores clicks but, unlike a disabled button, keeps the keyboard's focus. One that can be busy also
 * ignores the rest of a double click, which a quick server would otherwise take for a second request.
 */
export function Button({
  variant,
  size,
  icon: Icon,
  busy,
  className,
  children,
  onClick,
  ...rest
}: ButtonProps): ReactNode {
  const acts = busy !== undefined || rest.type === "submit";
  return (
    <button
      type="button"
      className={buttonClass({ variant, size }, className)}
      aria-busy={busy || undefined}
      aria-disabled={busy || undefined}
      onClick={(event) => (busy || (acts && event.detail > 1) ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {busy ? <LoaderCircle className="animate-spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  size,
  icon: Icon,
  className,
  children,
  ...rest
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link className={buttonClass({ variant, size }, className)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
