export const SAMPLE_EVENT = { type: "invoice.paid", data: { invoice: "inv_1042", amount: 4200 } };

/** A type that a webhook with these subscriptions would receive. */
export function sampleTypeFor(subscriptions: readonly string[]): string {
  const first = subscriptions.find((pattern) => pattern !== "*" && !pattern.startsWith("hookwright."));
  return first?.replace(/\*$/, "example") ?? SAMPLE_EVENT.type;
}
