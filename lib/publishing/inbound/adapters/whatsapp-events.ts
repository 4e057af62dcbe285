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
import { whatsappContent } from "./whatsapp-content";

const provider = "whatsapp";
const STATUSES: MessageStatus[] = ["sent", "delivered", "read", "failed"];
const MEMBERS_READ = ["messaging_product", "metadata", "contacts", "messages", "statuses"];
const FEW_CONTACTS = 10;

// A person who has a user name may have no number. Meta's docs spell a participant's number in two ways.
const SENDER = ["from", "from_user_id"];
const RECIPIENT = ["recipient_id", "recipient_user_id"];
const PARTICIPANT = ["recipient_participant_id", "participant_recipient_id", "recipient_participant_user_id"];

/** The members of a status to one person. Any other, such as a group's participant, may tell two statuses apart. */
const PLAIN_STATUS = [
  ...RECIPIENT,
  "id",
  "type",
  "status",
  "timestamp",
  "recipient_type",
  "recipient_parent_user_id",
  "recipient_identity_key_hash",
  "biz_opaque_callback_data",
  "conversation",
  "pricing",
  "errors",
];

/** The context for an event about the person who has one of these ids. */
type Beside = (ids: string[]) => Item["beside"];

const idsIn = (raw: JsonPart, names: string[]): string[] => names.flatMap((name) => raw.at(name).text || []);

/** Of many contacts, an event keeps only its own: all of them in each would grow with the square of the batch. */
function contextOf(value: JsonPart): Beside {
  const contacts = value.at("contacts").items();
  const byId = new Map(
    contacts.flatMap((contact) => idsIn(contact, ["wa_id", "user_id"]).map((id) => [id, contact.bytes])),
  );
  const listOf = (contact: Uint8Array = Buffer.of()): Buffer =>
    Buffer.concat([Buffer.from("["), contact, Buffer.from("]")]);
  const all = contacts.length > 0 ? value.at("contacts").bytes : listOf();
  return (ids) => ({
    metadata: value.at("metadata").bytes,
    contacts: contacts.length > FEW_CONTACTS ? listOf(ids.map((id) => byId.get(id)).find(Boolean)) : all,
  });
}

function messageEvent(raw: JsonPart, to: string | null, beside: Beside): InboundEvent {
  const [messageId, senderIds] = [raw.at("id").text, idsIn(raw, SENDER)];
  const duplicateKey = messageId ? [messageId] : contentKey(raw.bytes);
  const item: Item = { provider, raw, duplicateKey, beside: beside(senderIds) };
  if (!messageId) return otherEvent(item, "messages");
  return messageReceived(item, { messageId, from: senderIds[0] ?? null, to, ...whatsappContent(raw) });
}

function statusEvent(raw: JsonPart, beside: Beside): InboundEvent {
  const [messageId, theirStatus] = [raw.at("id").text, raw.at("status").text];
  const subject = raw.at("type").text ?? (raw.at("payment").exists ? "payment" : "message");
  const to = idsIn(raw, RECIPIENT)[0] ?? null;
  const others = raw.names.filter((name) => !PLAIN_STATUS.includes(name)).sort();
  const duplicateKey =
    messageId && theirStatus && subject === "message"
      ? [messageId, theirStatus, to, ...others.flatMap((name) => [name, ...contentKey(raw.at(name).bytes)])]
      : contentKey(raw.bytes);
  const item: Item = { provider, raw, duplicateKey, beside: beside(idsIn(raw, [...PARTICIPANT, ...RECIPIENT])) };

  if (subject !== "message") return otherEvent(item, `${subject}.${theirStatus ?? "unknown"}`);
  const status = STATUSES.find((known) => known === theirStatus);
  if (!messageId || !status) return otherEvent(item, `status.${theirStatus ?? "unknown"}`);
  return messageStatus(item, { messageId, to, status, errorCode: raw.at("errors").first().at("code").text });
}

function* changeEvents(change: JsonPart, entryKey: (string | null)[]): Generator<InboundEvent> {
  const [field, value] = [change.at("field").text, change.at("value")];
  // Other fields have lists of the same names: `history` of past messages, and `calls` of calls' statuses.
  const itemsOf = (name: string): JsonPart[] => ((field ?? "messages") === "messages" ? value.at(name).items() : []);
  const [messages, statuses] = [itemsOf("messages"), itemsOf("statuses")];
  const beside = contextOf(value);
  for (const message of messages)
    yield messageEvent(message, value.at("metadata", "display_phone_number").text, beside);
  for (const status of statuses) yield statusEvent(status, beside);

  if (messages.length + statuses.length === 0 || value.names.some((name) => !MEMBERS_READ.includes(name))) {
    const duplicateKey = [...entryKey, ...contentKey(change.bytes)];
    yield otherEvent({ provider, raw: change, duplicateKey }, field);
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
