"use client";

import { useEffect, useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { covers } from "@/components/event-types/subscriptions";
import { useEventTypes } from "@/components/event-types/use-event-types";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeBlock, HttpHead } from "@/components/ui/code-block";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { Payload } from "@/components/ui/payload";
import { Skeleton } from "@/components/ui/skeleton";

const TYPING_PAUSE_MS = 400;
const RECENT_EVENTS = 20;

interface TransformPreviewProps {
  source: string;
  /** What the webhook subscribes to. */
  patterns: string[];
  webhookId?: string;
  profile?: string;
}

interface Sample {
  label: string;
  names: { eventId?: string; eventType?: string };
}

const keyOf = ({ names }: Sample): string => JSON.stringify(names);

/** Of those that the webhook would get. A rare type may be among its deliveries, though not among the newest events. */
function useSamples(patterns: string[], webhookId: string | undefined): Record<string, Sample[]> {
  const events = useTenantQuery(
    ["transform-samples", webhookId],
    async (api) => {
      const [newest, delivered] = await Promise.all([
        dataOf(api.GET("/events", { params: { query: { limit: 250 } } })),
        webhookId ? dataOf(api.GET("/deliveries", { params: { query: { webhookId, limit: RECENT_EVENTS } } })) : null,
      ]);
      return new Map([
        ...newest.data.flatMap(({ id, type, erasedAt }) => (erasedAt ? [] : [[id, type] as const])),
        ...(delivered?.data ?? []).flatMap((each) =>
          each.dataErasedAt ? [] : [[each.eventId, each.eventType] as const],
        ),
      ]);
    },
    { live: false },
  );
  const types = useEventTypes({ live: false });
  const isSubscribed = (type: string): boolean => patterns.some((pattern) => covers(pattern, type));
  return {
    "Recent events": [...(events.data ?? [])]
      .filter(([, type]) => isSubscribed(type))
      .slice(0, RECENT_EVENTS)
      .map(([id, type]) => ({ label: `${type} · ${id}`, names: { eventId: id } })),
    Examples: [
      ...(types.data?.data ?? [])
        .filter(({ name, example }) => example !== null && isSubscribed(name))
        .map(({ name }) => ({ label: name, names: { eventType: name } })),
      { label: "hookwright.test", names: {} },
    ],
  };
}

/** Runs the function on the server whenever typing pauses. */
export function TransformPreview({ source, patterns, webhookId, profile }: TransformPreviewProps): ReactNode {
  const [transform, setTransform] = useState(source);
  useEffect(() => {
    const timer = setTimeout(() => setTransform(source), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [source]);

  const groups = Object.entries(useSamples(patterns, webhookId)).filter(([, samples]) => samples.length > 0);
  const samples = groups.flatMap(([, each]) => each);
  const [chosen, setChosen] = useState<string>();
  const sample = (samples.find((each) => keyOf(each) === chosen) ?? samples[0]) as Sample;
  const body = { transform, webhookId, profile, ...sample.names };
  const preview = useTenantQuery(
    ["transform-preview", body],
    (api) => dataOf(api.POST("/transforms/preview", { body })),
    {
      live: false,
      keepPrevious: true,
    },
  );

  return (
    <>
      <Field label="Preview with" hint="Nothing is sent.">
        <Select value={keyOf(sample)} onChange={(event) => setChosen(event.target.value)}>
          {groups.map(([label, options]) => (
            <optgroup key={label} label={label}>
              {options.map((option) => (
                <option key={keyOf(option)} value={keyOf(option)}>
                  {option.label}
                </option>
              ))}
            </optgroup>
          ))}
        </Select>
      </Field>
      {preview.error ? (
        <Callout
          tone="warning"
          title="The preview didn't run"
          action={<Button onClick={() => void preview.refetch()}>Try again</Button>}
        >
          {preview.error.message}
        </Callout>
      ) : preview.data ? (
        <PreviewResult {...preview.data} />
      ) : (
        <Skeleton className="h-24" />
      )}
    </>
  );
}

function PreviewResult({ event, output, error, logs }: Schemas["TransformPreview"]): ReactNode {
  return (
    <>
      {error && (
        <Callout
          tone="warning"
          title={error.line === null ? "The function fails" : `The function fails on line ${error.line}`}
        >
          {error.message}
        </Callout>
      )}
      {!error && !output && <Callout>The function returns null, so this event is skipped.</Callout>}
      {logs.length > 0 && <CodeBlock title="Console" text={logs.join("\n")} />}
      {output && (
        <>
          <Payload title="Returned body" text={output.body} />
          <HttpHead
            title="Returned headers"
            headers={[["Content-Type", output.contentType], ...Object.entries(output.headers)]}
          />
        </>
      )}
      {event && <Payload title="Event" text={event} />}
    </>
  );
}
