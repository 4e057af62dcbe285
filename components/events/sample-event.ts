import { covers } from "@/components/event-types/subscriptions";
import type { DescribedType } from "@/components/event-types/use-event-types";

export interface EventDraft {
  type: string;
  /** JSON text. */
  data: string;
}

export const SAMPLE_EVENT = { type: "invoice.paid", data: { invoice: "inv_1042", amount: 4200 } };

/** An event that a webhook with these subscriptions would receive: the catalogue's example, or a made-up one. */
export function sampleEventFor(subscriptions: readonly string[], types: readonly DescribedType[] = []): EventDraft {
  const described = types.find(
    ({ name, example, deprecated }) => example && !deprecated && subscriptions.some((pattern) => covers(pattern, name)),
  );
  if (described?.example) return { type: described.name, data: described.example };
  const first = subscriptions.find((pattern) => pattern !== "*" && !pattern.startsWith("hookwright."));
  return { type: first?.replace(/\*$/, "example") ?? SAMPLE_EVENT.type, data: JSON.stringify(SAMPLE_EVENT.data) };
}

/** A shell command that publishes an event, aimed at the address that this browser is using. */
export function publishCommand(key: string): string {
  return [
    `curl ${location.origin}/api/v1/events`,
    `-H "Authorization: Bearer ${key}"`,
    `-H "Content-Type: application/json"`,
    `-d '${JSON.stringify(SAMPLE_EVENT)}'`,
  ].join(" \\\n  ");
}
