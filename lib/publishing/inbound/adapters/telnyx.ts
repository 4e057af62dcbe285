import { createPublicKey, verify } from "node:crypto";
import type { CredentialsOf } from "@/lib/publishing/sources/source-kinds";
import { Refusal, requireFresh, requireSignature, type Adapter } from "../adapter";
import {
  contentKey,
  messageReceived,
  messageStatus,
  otherEvent,
  type InboundEvent,
  type Item,
  type Media,
  type MessageStatus,
} from "../inbound-events";
import { JsonPart } from "../json-part";
import { whatsappContent } from "./whatsapp-content";

const STATUS_TYPES = ["message.sent", "message.finalized", "message.read"];

const STATUSES = new Map<string | null, MessageStatus>([
  ["scheduled", "queued"],
  ["queued", "queued"],
  ["sending", "queued"],
  ["sent", "sent"],
  ["delivery_unconfirmed", "sent"],
  ["delivered", "delivered"],
  ["read", "read"],
  ["sending_failed", "failed"],
  ["delivery_failed", "failed"],
  ["expired", "failed"],
  ["cancelled", "failed"],
]);

/** A number, or an RCS agent's id. */
const addressOf = (party: JsonPart): string | null =>
  party.at("phone_number").text || party.at("agent_id").text || party.text;

const mediaOf = (files: JsonPart, url: string, type: string): Media[] =>
  files.items().map((file) => ({ url: file.at(url).text, id: null, contentType: file.at(type).text }));

/** SMS and MMS have theirs in the payload itself. RCS and WhatsApp have it in its `body`, each in its own form. */
function contentOf(payload: JsonPart): { text: string | null; media: Media[] } {
  const [text, body] = [payload.at("text").text, payload.at("body")];
  const whatsapp = whatsappContent(body);
  const bodyText = body.at("text").text ?? body.at("suggestion_response", "text").text ?? whatsapp.text;
  const media = mediaOf(payload.at("media"), "url", "content_type");
  const bodyMedia = [...mediaOf(body.at("user_file", "payload"), "file_uri", "mime_type"), ...whatsapp.media];
  return { text: text || (bodyText ?? text), media: media.length > 0 ? media : bodyMedia };
}

function duplicateKeyOf(raw: JsonPart): Item["duplicateKey"] {
  const data = raw.at("data");
  const id = data.at("id").text;
  // Outside the usual envelope, `data.id` may name the thing that many events are about.
  if (data.at("event_type").text) return id ? [id] : contentKey(data.bytes);
  // `meta` counts the attempts, so it differs in a retry.
  return contentKey((raw.names.toSorted().join() === "data,meta" ? data : raw).bytes);
}

function* eventsOf(raw: JsonPart): Generator<InboundEvent> {
  if (!raw.exists) return;
  const data = raw.at("data");
  const type = data.at("event_type").text ?? raw.at("event").text ?? data.at("record_type").text;
  const item: Item = { provider: "telnyx", raw, duplicateKey: duplicateKeyOf(raw) };
  const payload = data.at("payload");
  const messageId = payload.at("id").text;
  const recipients = payload.at("to").items();

  if (messageId && type === "message.received") {
    const from =
      addressOf(payload.at("from")) || payload.at("body", "from").text || payload.at("body", "from_user_id").text;
    yield messageReceived(item, { messageId, from, to: addressOf(payload.at("to").first()), ...contentOf(payload) });
  } else if (messageId && STATUS_TYPES.includes(type ?? "") && recipients.length > 0) {
    // The errors belong to the message, not to a recipient whom it reached.
    const firstError = payload.at("errors").first().at("code").text;
    for (const recipient of recipients) {
      const [to, status] = [addressOf(recipient), STATUSES.get(recipient.at("status").text)];
      const errorCode = status === "delivered" || status === "read" ? null : firstError;
      const ownItem = { ...item, duplicateKey: [...item.duplicateKey, ...(to ? [to] : contentKey(recipient.bytes))] };
      yield status ? messageStatus(ownItem, { messageId, to, status, errorCode }) : otherEvent(ownItem, type);
    }
  } else {
    yield otherEvent(item, type);
  }
}

export const telnyx: Adapter<CredentialsOf<"telnyx">> = {
  methods: ["POST"],
  receive({ header, body }, { credentials }) {
    const signature = Buffer.from(requireSignature(header("telnyx-signature-ed25519")), "base64");
    const timestamp = header("telnyx-timestamp");
    requireFresh(timestamp);
    const x = Buffer.from(credentials.publicKey, "base64").toString("base64url");
    const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
    const signed = Buffer.concat([Buffer.from(`${timestamp}|`), body]);
    if (!verify(null, signed, key, signature)) throw new Refusal("bad_signature");
    return { events: eventsOf(JsonPart.parse(body)) };
  },
};
