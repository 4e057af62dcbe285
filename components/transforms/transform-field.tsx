"use client";

import dynamic from "next/dynamic";
import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field, FieldGroup } from "@/components/ui/field";
import { Skeleton } from "@/components/ui/skeleton";
import { CHAT_TRANSFORMS } from "@/lib/wire/chat-transforms";
import { TransformPreview } from "./transform-preview";

const CodeEditor = dynamic(() => import("./code-editor").then((module) => module.CodeEditor), {
  ssr: false,
  loading: () => <Skeleton className="h-64" />,
});

const OWN_FUNCTION = `function transform(event) {
  // event is { id, type, timestamp, data }. Return null to skip it.
  return { body: { type: event.type, data: event.data }, headers: {} };
}
`;

const STARTS = [...CHAT_TRANSFORMS, { name: "Own function", source: OWN_FUNCTION }, { name: "None", source: "" }];

interface TransformFieldProps {
  /** The source, or "" for none. */
  value: string;
  onChange: (source: string) => void;
  error?: string;
  patterns: string[];
  webhookId?: string;
  profile?: string;
}

export function TransformField({ value, onChange, error, ...webhook }: TransformFieldProps): ReactNode {
  const { can } = useTenant();
  const [replaced, setReplaced] = useState<string>();
  if (!can("manage"))
    return <p className="text-sm text-muted">Only those who manage webhooks can read a transformation.</p>;

  const chat = CHAT_TRANSFORMS.find(({ source }) => source === value);
  function pick(source: string): void {
    if (!STARTS.some((start) => start.source === value)) setReplaced(value);
    onChange(source);
  }
  function restore(): void {
    onChange(replaced as string);
    setReplaced(undefined);
  }
  return (
    <>
      <FieldGroup label="Start from" hint={chat && `${chat.urlHint} Paste its URL as this webhook's.`}>
        <div className="flex flex-wrap gap-2">
          {STARTS.map(({ name, source }) => (
            <Button
              key={name}
              aria-pressed={source === value}
              className="aria-pressed:border-accent-ink aria-pressed:bg-accent-soft aria-pressed:text-accent-ink"
              onClick={() => pick(source)}
            >
              {name}
            </Button>
          ))}
        </div>
      </FieldGroup>
      {replaced !== undefined && STARTS.some(({ source }) => source === value) && (
        <Callout action={<Button onClick={restore}>Put it back</Button>}>
          This replaces the function that was here.
        </Callout>
      )}
      <Field
        label="Function"
        error={error}
        hint="JavaScript, with no network, 100 ms and 64 MiB. What it returns is signed and sent."
      >
        <CodeEditor label="Function" value={value} onChange={onChange} />
      </Field>
      {value.trim() !== "" && <TransformPreview source={value} {...webhook} />}
    </>
  );
}
