import { createPublicKey, verify } from "node:crypto";
import type { CredentialsOf } from "@/lib/sources/source-kinds";
import { Refusal, type Adapter } from "../adapter";
import { requireFresh, requireSignature } from "../checks";
import {
  contentKey,
  messageReceived,
  messageStatus,
  otherEvent,
  type InboundEvent,
  type Item,
  type MessageStatus,
} from "../inbound-events";
import { JsonPart } from "../json-part";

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

const numberOf = (party: JsonPart): string | null => party.at("phone_number").text ?? party.text;

function* eventsOf(raw: JsonPart): Generator<InboundEvent> {
  if (!raw.exists) return;
  const data = raw.at("data");
  const [id, type, payload] = [data.at("id").text, data.at("event_type").text, data.at("payload")];
  // Only `data` is the same in a retry: `meta` counts the attempts.
  const duplicateKey = id ? [id] : contentKey((type ? data : raw).bytes);
  const item: Item = { provider: "telnyx", raw, duplicateKey };
  const messageId = payload.at("id").text;
  const recipients = payload.at("to").items();

  if (messageId && type === "message.received") {
    const files = payload.at("media").items();
    yield messageReceived(item, {
      messageId,
      from: numberOf(payload.at("from")),
      to: numberOf(payload.at("to").first()),
      text: payload.at("text").text,
      media: files.map((file) => ({ url: file.at("url").text, id: null, contentType: file.at("content_type").text })),
    });
  } else if (messageId && STATUS_TYPES.includes(type ?? "") && recipients.length > 0) {
    // The errors belong to the message, not to a recipient whom it reached.
    const firstError = payload.at("errors").first().at("code").text;
    for (const recipient of recipients) {
      const [to, status] = [numberOf(recipient), STATUSES.get(recipient.at("status").text)];
      const errorCode = status === "delivered" || status === "read" ? null : firstError;
      const ownItem = { ...item, duplicateKey: [...duplicateKey, to] };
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
