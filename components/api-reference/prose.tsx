import type { ReactNode } from "react";

export function InlineCode({ children }: { children: ReactNode }): ReactNode {
  return <code className="rounded-sm bg-hover px-1 py-px text-xs wrap-anywhere text-ink">{children}</code>;
}

/** A line of the document's Markdown, of which it uses only code spans. */
export function Line({ text }: { text: string }): ReactNode {
  return text.split("`").map((part, index) => (index % 2 ? <InlineCode key={index}>{part}</InlineCode> : part));
}

export function Prose({ text }: { text: string }): ReactNode {
  return (
    <div className="max-w-prose space-y-2 text-muted">
      {text.split("\n\n").map((paragraph) => (
        <p key={paragraph}>
          <Line text={paragraph} />
        </p>
      ))}
    </div>
  );
}
