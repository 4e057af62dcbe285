export interface EventFacts {
  /** The public id, `evt_…`. */
  id: string;
  type: string;
  occurredAt: Date;
  apiVersion: string;
  idempotencyKey?: string | null;
}

/** All that a profile can say of one request. The history keeps enough to have it again. */
export interface RequestFacts {
  event: EventFacts;
  brand: string;
  /** The webhook's, before any auth config adds to its query. */
  url: string;
  deliveryId: string;
  executionId: string;
  attempt: number;
  /** Follows from the execution's id unless given. */
  nonce?: string;
  now: Date;
}

interface Placeholder {
  meaning: string;
  valueOf(facts: RequestFacts): string;
  /** What its value looks like, for finding it between others. */
  pattern: string;
}

const ANY_TEXT = ".{1,2048}?";
const WORD = String.raw`[\w.:/-]{1,200}?`;
export const NUMBER = String.raw`\d{1,16}`;
const ISO_TIME = String.raw`[\dT:.+Z-]{19,35}`;

export function unixSeconds(time: Date): number {
  return Math.floor(time.getTime() / 1000);
}

export function nonceOf({ nonce, executionId }: Pick<RequestFacts, "nonce" | "executionId">): string {
  return nonce ?? executionId.replace("exe_", "nonce_");
}

function placeholder(meaning: string, pattern: string, valueOf: Placeholder["valueOf"]): Placeholder {
  return { meaning, pattern, valueOf };
}

export const PLACEHOLDERS = {
  eventId: placeholder("The event's id.", WORD, ({ event }) => event.id),
  eventType: placeholder("The event's type.", WORD, ({ event }) => event.type),
  idempotencyKey: placeholder(
    "The event's idempotency key, or else its id.",
    ANY_TEXT,
    ({ event }) => event.idempotencyKey ?? event.id,
  ),
  deliveryId: placeholder("The delivery's id, the same at every attempt.", WORD, ({ deliveryId }) => deliveryId),
  executionId: placeholder("This request's id.", WORD, ({ executionId }) => executionId),
  attempt: placeholder("The attempt's number, from 1.", NUMBER, ({ attempt }) => String(attempt)),
  nonce: placeholder("A text that is new for each request.", WORD, nonceOf),
  timestamp: placeholder("When it is sent, in Unix seconds.", NUMBER, ({ now }) => String(unixSeconds(now))),
  timestampMs: placeholder("The same in milliseconds.", NUMBER, ({ now }) => String(now.getTime())),
  timestampIso: placeholder("The same in ISO 8601.", ISO_TIME, ({ now }) => now.toISOString()),
  occurredAt: placeholder("When the event happened, in Unix seconds.", NUMBER, ({ event }) =>
    String(unixSeconds(event.occurredAt)),
  ),
  occurredAtIso: placeholder("The same in ISO 8601.", ISO_TIME, ({ event }) => event.occurredAt.toISOString()),
  apiVersion: placeholder("The event's API version.", ANY_TEXT, ({ event }) => event.apiVersion),
  url: placeholder("The webhook's URL.", ANY_TEXT, ({ url }) => url),
  brand: placeholder("The webhook's brand. It may also stand in a header's name.", WORD, ({ brand }) => brand),
};

export type PlaceholderName = keyof typeof PLACEHOLDERS;

export function isPlaceholder(name: string): name is PlaceholderName {
  return Object.hasOwn(PLACEHOLDERS, name);
}

export const TIMESTAMPS = ["timestamp", "timestampMs", "timestampIso"] satisfies PlaceholderName[];
