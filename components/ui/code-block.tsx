import type { ReactNode } from "react";
import { cn } from "./class-names";
import { CopyButton } from "./copy-button";

interface CodeBlockProps {
  title: string;
  /** What is copied, and what is shown unless there are children. */
  text: string;
  actions?: ReactNode;
  /** Long lines scroll instead of wrapping, as suits a shell command. */
  nowrap?: boolean;
  children?: ReactNode;
}

export function CodeBlock({ title, text, actions, nowrap, children }: CodeBlockProps): ReactNode {
  return (
    <div className="min-w-0 rounded-lg border bg-sunken">
      <div className="flex h-9 items-center gap-1 border-b pr-1 pl-3">
        <span className="flex-1 truncate text-xs font-medium text-muted">{title}</span>
        {actions}
        <CopyButton text={text} label={`Copy ${title.toLowerCase()}`} />
      </div>
      <pre
        role="group"
        aria-label={title}
        tabIndex={0}
        className={cn(
          "max-h-96 overflow-auto rounded-b-lg p-3 text-xs leading-5 -outline-offset-2",
          !nowrap && "wrap-anywhere whitespace-pre-wrap",
        )}
      >
        {children ?? text}
      </pre>
    </div>
  );
}

interface HttpHeadProps {
  title: string;
  firstLine?: string;
  headers: readonly (readonly [name: string, value: string])[];
}

/** The request line or status line of an HTTP message, and its headers. */
export function HttpHead({ title, firstLine, headers }: HttpHeadProps): ReactNode {
  const lines = headers.map(([name, value]) => `${name}: ${value}`);
  return (
    <CodeBlock title={title} text={(firstLine ? [firstLine, ...lines] : lines).join("\n")}>
      {firstLine && <span className="block pl-4 -indent-4 font-semibold break-all">{firstLine}</span>}
      {headers.map(([name, value], index) => (
        <span key={index} className="block pl-4 -indent-4 break-all">
          <span className="text-muted">{name}:</span> {value}
        </span>
      ))}
    </CodeBlock>
  );
}
