import { PROFILES, type EnvelopeValue, type ProfileName } from "./profiles";

export interface EventFacts {
  /** The public id, `evt_…`. */
  id: string;
  type: string;
  occurredAt: Date;
  apiVersion: string;
}

const VALUES: Record<EnvelopeValue, (event: EventFacts, attempt: number) => string | number> = {
  eventId: (event) => event.id,
  eventType: (event) => event.type,
  occurredAtIso: (event) => event.occurredAt.toISOString(),
  occurredAtUnix: (event) => unixSeconds(event.occurredAt),
  apiVersion: (event) => event.apiVersion,
  attempt: (_, attempt) => attempt,
};

export function unixSeconds(time: Date): number {
  return Math.floor(time.getTime() / 1000);
}

/** The text on either side of `data` in a request's body. */
export function envelopeText(
  profile: ProfileName,
  event: EventFacts,
  attempt: number,
): { before: string; after: string } {
  const { envelope } = PROFILES[profile];
  if (!envelope) return { before: "", after: "" };

  let before = "{";
  for (const [name, value] of Object.entries(envelope)) {
    before += `"${name}":${JSON.stringify(VALUES[value](event, attempt))},`;
  }
  return { before: `${before}"data":`, after: "}" };
}
