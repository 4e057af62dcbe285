export const SAMPLE_EVENT = { type: "invoice.paid", data: { invoice: "inv_1042", amount: 4200 } };

/** A type that a webhook with these subscriptions would receive. */
export function sampleTypeFor(subscriptions: readonly string[]): string {
  const first = subscriptions.find((pattern) => pattern !== "*" && !pattern.startsWith("hookwright."));
  return first?.replace(/\*$/, "example") ?? SAMPLE_EVENT.type;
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
