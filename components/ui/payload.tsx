"use client";

import { useMemo, useState, type ReactNode } from "react";
import { formatJsonText } from "@/lib/wire/format-json";
import { CodeBlock } from "./code-block";
import { Segmented } from "./segmented";

const VIEWS = [
  { value: "formatted", label: "Formatted" },
  { value: "raw", label: "Raw" },
] as const;

// Above this, an element per token would stall the page.
const MAX_COLOURED_LENGTH = 30_000;
const TOKEN = /("(?:[^"\\]|\\.)*":?|-?\d[\d.eE+-]*|true|false|null)/;

function coloured(json: string): ReactNode[] {
  return json.split(TOKEN).map((part, index) => {
    if (index % 2 === 0) return part;
    const colour = part.endsWith(":") ? "text-accent-ink" : part.startsWith('"') ? "text-success" : "text-warning";
    return (
      <span key={index} className={colour}>
        {part}
      </span>
    );
  });
}

/** A body, indented as text and never parsed and printed again. Copying always gives the bytes as they were. */
export function Payload({ title, text }: { title: string; text: string }): ReactNode {
  const [view, setView] = useState<"formatted" | "raw">("formatted");
  const formatted = useMemo(() => {
    const indented = formatJsonText(text);
    const isJson = indented !== text || /^[{[]\n/.test(text);
    return isJson && indented.length <= MAX_COLOURED_LENGTH ? coloured(indented) : indented;
  }, [text]);
  return (
    <CodeBlock
      title={title}
      text={text}
      actions={
        formatted !== text && <Segmented label={`${title} view`} value={view} options={VIEWS} onChange={setView} />
      }
    >
      {view === "raw" ? text : formatted}
    </CodeBlock>
  );
}
