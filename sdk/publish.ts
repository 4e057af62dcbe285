import { randomUUID } from "node:crypto";
import type { components } from "./generated/openapi";
import { HookwrightError } from "./hookwright-error";
import { RawJson } from "./raw-json";
import { withRetries } from "./retry";
import { headerValue, type CallOptions, type SendRequest } from "./send-request";

export type PublishedEvent = components["schemas"]["PublishedEvent"];

export interface EventToPublish extends Omit<components["schemas"]["EventToPublish"], "data" | "occurredAt"> {
  /** Any value that `JSON.stringify` takes, or `rawJson(text)` for JSON whose bytes must be kept. */
  data: unknown;
  occurredAt?: Date | string | null;
}

/** An event's own `tenant` comes before this one. */
export type PublishOptions = CallOptions;

export interface BatchOptions extends PublishOptions {
  /** An event that has no key of its own gets `KEY:INDEX`. */
  idempotencyKey?: string;
}

export interface Publisher {
  /** Resolves once the event is committed. It is stored once, however often it has to be sent. */
  publish(event: EventToPublish, options?: PublishOptions): Promise<PublishedEvent>;
  /** Up to 1,000 events: all are stored, once, or none is. The result is in their order. */
  publishBatch(events: readonly EventToPublish[], options?: BatchOptions): Promise<PublishedEvent[]>;
}

function eventText({ data, ...fields }: EventToPublish): string {
  if (!(data instanceof RawJson)) return JSON.stringify({ ...fields, data });
  // `data` is the last member, so this 0 stands just before the closing brace.
  return `${JSON.stringify({ ...fields, data: 0 }).slice(0, -2)}${data.text}}`;
}

export function createPublisher(send: SendRequest, timeoutMs: number, maxRetries: number): Publisher {
  async function post(path: string, request: object, key: string, { tenant, signal }: CallOptions): Promise<unknown> {
    const options = { ...request, tenant, signal, bodySerializer: (text: string) => text };
    try {
      return await withRetries(() => send("POST", path, options, timeoutMs), maxRetries, signal);
    } catch (error) {
      if (error instanceof HookwrightError) error.idempotencyKey = key;
      throw error;
    }
  }

  return {
    async publish(event, options = {}) {
      const idempotencyKey = event.idempotencyKey ?? randomUUID();
      const body = eventText({ ...event, idempotencyKey });
      return (await post("/events", { body }, idempotencyKey, options)) as PublishedEvent;
    },
    async publishBatch(events, { idempotencyKey, ...options } = {}) {
      if (events.length === 0) return [];
      const key = idempotencyKey?.trim() || randomUUID();
      const body = `{"events":[${events.map(eventText).join(",")}]}`;
      const headers = { "Idempotency-Key": headerValue(key) };
      return ((await post("/events/batch", { body, headers }, key, options)) as { events: PublishedEvent[] }).events;
    },
  };
}
