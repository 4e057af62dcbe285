import {
  contentKey,
  messageReceived,
  messageStatus,
  otherEvent,
  type InboundEvent,
  type Item,
  type MessageStatus,
} from "../inbound-events";
import type { JsonPart } from "../json-part";

const provider = "whatsapp";
const STATUSES: MessageStatus[] = ["sent", "delivered", "read", "failed"];
const MEDIA_TYPES = ["image", "audio", "video", "document", "sticker"];
const MEMBERS_READ = ["messaging_product", "metadata", "contacts", "messages", "statuses"];
const FEW_CONTACTS = 10;

type Beside = (party: string | null) => Item["beside"];

/** Of many contacts, an event keeps only its own: all of them in each would grow with the square of the batch. */
function contextOf(value: JsonPart): Beside {
  const contacts = value.at("contacts").items();
  const byNumber = new Map(contacts.map((contact) => [contact.at("wa_id").text, contact.bytes]));
  const listOf = (contact: Uint8Array = Buffer.of()): Buffer =>
    Buffer.concat([Buffer.from("["), contact, Buffer.from("]")]);
  const all = contacts.length > 0 ? value.at("contacts").bytes : listOf();
  return (party) => ({
    metadata: value.at("metadata").bytes,
    contacts: contacts.length > FEW_CONTACTS ? listOf(byNumber.get(party)) : all,
  });
}

function messageEvent(raw: JsonPart, to: string | null, beside: Beside): InboundEvent {
  const [messageId, from, type] = [raw.at("id").text, raw.at("from").text, raw.at("type").text ?? "text"];
  const duplicateKey = messageId ? [messageId] : contentKey(raw.bytes);
  const item: Item = { provider, raw, duplicateKey, beside: beside(from) };
  if (!messageId) return otherEvent(item, "messages");

  const content = raw.at(type);
  const reply = content.at(content.at("type").text ?? "");
  const text =
    content.at("body").text ?? content.at("caption").text ?? content.at("text").text ?? reply.at("title").text;
  const file = { url: content.at("url").text, id: content.at("id").text, contentType: content.at("mime_type").text };
  return messageReceived(item, { messageId, from, to, text, media: MEDIA_TYPES.includes(type) ? [file] : [] });
}

function statusEvent(raw: JsonPart, beside: Beside): InboundEvent {
  const [messageId, theirStatus, to] = [raw.at("id").text, raw.at("status").text, raw.at("recipient_id").text];
  const duplicateKey = messageId ? [messageId, theirStatus, to] : contentKey(raw.bytes);
  const item: Item = { provider, raw, duplicateKey, beside: beside(to) };
  const status = STATUSES.find((known) => known === theirStatus);
  if (!messageId || !status) return otherEvent(item, `status.${theirStatus ?? "unknown"}`);
  return messageStatus(item, { messageId, to, status, errorCode: raw.at("errors").first().at("code").text });
}

function* changeEvents(change: JsonPart, entryKey: (string | null)[]): Generator<InboundEvent> {
  const value = change.at("value");
  const [messages, statuses] = [value.at("messages").items(), value.at("statuses").items()];
  const beside = contextOf(value);
  for (const message of messages)
    yield messageEvent(message, value.at("metadata", "display_phone_number").text, beside);
  for (const status of statuses) yield statusEvent(status, beside);

  if (messages.length + statuses.length === 0 || value.names.some((name) => !MEMBERS_READ.includes(name))) {
    const duplicateKey = [...entryKey, ...contentKey(change.bytes)];
    yield otherEvent({ provider, raw: change, duplicateKey }, change.at("field").text);
  }
}

export function* whatsappEvents(body: JsonPart): Generator<InboundEvent> {
  for (const entry of body.at("entry").items()) {
    const changes = entry.at("changes").items();
    // A template that is paused twice gives the same change twice. Only the entry's time tells them apart.
    const entryKey = contentKey(JSON.stringify([entry.at("id").text, entry.at("time").text]));
    for (const change of changes) yield* changeEvents(change, entryKey);
    if (changes.length === 0) yield otherEvent({ provider, raw: entry, duplicateKey: contentKey(entry.bytes) }, null);
  }
}
