import { isUtf8 } from "node:buffer";
import { hash } from "node:crypto";
import type { AdapterName } from "@/lib/publishing/sources/source-kinds";
import { JsonPart, MAX_ITEMS } from "./json-part";

const MAX_TYPE_LENGTH = 200;
const MAX_BYTES = 32 * 1024 * 1024;

export interface InboundEvent {
  type: string;
  /** Valid JSON. */
  data: Uint8Array;
  /**
   * What a repeat of this event has in common with it, and no other event does. Only a shape that the provider documents
   * may be known by its ids; any other is known by its content. Keys are stored, so changing one lets a retry through.
   */
  duplicateKey: (string | null)[];
  occurredAt?: Date;
}

export type MessageStatus = "queued" | "sent" | "delivered" | "read" | "failed";

export interface Media {
  url: string | null;
  /** The provider's name for a file that must be fetched from its API. */
  id: string | null;
  contentType: string | null;
}

/** What an event is made from. `beside` is context from around the item. */
export interface Item {
  provider: AdapterName;
  raw: JsonPart;
  duplicateKey: InboundEvent["duplicateKey"];
  beside?: Record<string, Uint8Array>;
}

export function contentKey(bytes: Uint8Array | string): string[] {
  return ["content", hash("sha256", bytes, "base64")];
}

/** Any text as an event type: what our types can't hold becomes `_`, and what is too long is cut. */
export function eventTypeOf(prefix: string, theirType: string | null): string {
  const words = (theirType ?? "").slice(0, MAX_TYPE_LENGTH).split(".").filter(Boolean);
  const type = words.map((word) => word.replace(/[^\w-]+/g, "_")).join(".") || "unknown";
  return `${prefix}.${type}`.slice(0, MAX_TYPE_LENGTH).replace(/\.$/, "");
}

function eventOf(type: string, { provider, raw, duplicateKey, beside }: Item, fields: object): InboundEvent {
  const spliced = Object.entries({ ...beside, raw: raw.bytes });
  const data = Buffer.concat([
    Buffer.from(JSON.stringify({ provider, ...fields }).slice(0, -1)),
    ...spliced.flatMap(([name, bytes]) => [Buffer.from(`,"${name}":`), bytes]),
    Buffer.from("}"),
  ]);
  return { type, data, duplicateKey };
}

export function messageReceived(
  item: Item,
  fields: { messageId: string; from: string | null; to: string | null; text: string | null; media: Media[] },
): InboundEvent {
  return eventOf("message.received", item, fields);
}

export function messageStatus(
  item: Item,
  fields: { messageId: string; to: string | null; status: MessageStatus; errorCode: string | null },
): InboundEvent {
  return eventOf("message.status", item, fields);
}

export function otherEvent(item: Item, theirType: string | null): InboundEvent {
  return eventOf(eventTypeOf(item.provider, theirType), item, {});
}

/** A whole body as one event. What isn't JSON is carried as a string, and what isn't even text as base64. */
function wholeBody(provider: AdapterName, body: Buffer, theirType: string): InboundEvent {
  const item = { provider, raw: JsonPart.parse(body), duplicateKey: contentKey(body) };
  if (item.raw.exists) return otherEvent(item, theirType);
  const raw = isUtf8(body) ? { raw: body.toString() } : { rawEncoding: "base64", raw: body.toString("base64") };
  const data = Buffer.from(JSON.stringify({ provider, ...raw }));
  return { type: eventTypeOf(provider, theirType), data, duplicateKey: item.duplicateKey };
}

/**
 * What a verified request becomes: never nothing, and never more than one transaction should hold. A body in which
 * the adapter found no event, or too many, is published whole.
 */
export function gatherEvents(provider: AdapterName, body: Buffer, found: Iterable<InboundEvent>): InboundEvent[] {
  const events: InboundEvent[] = [];
  let bytes = 0;
  for (const event of found) {
    bytes += event.data.length;
    if (events.push(event) > MAX_ITEMS || bytes > MAX_BYTES) return [wholeBody(provider, body, "batch")];
  }
  return events.length > 0 ? events : [wholeBody(provider, body, "unknown")];
}
