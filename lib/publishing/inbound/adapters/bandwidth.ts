import { jsonAnswer } from "@/lib/foundation/http/json-response";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import type { CredentialsOf } from "@/lib/publishing/sources/source-kinds";
import { isSame, Refusal, type Adapter } from "../adapter";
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

const CHALLENGE = { "www-authenticate": 'Basic realm="Hookwright"' };
const ASK_FOR_CREDENTIALS = jsonAnswer(
  401,
  { error: { code: "unauthenticated", message: "Send this source's user name and password." } },
  CHALLENGE,
);

const STATUSES = new Map<string | null, MessageStatus>([
  ["message-sending", "queued"],
  ["message-sent", "sent"],
  ["message-delivered", "delivered"],
  ["message-read", "read"],
  ["message-failed", "failed"],
]);

const INBOUND_TYPES = ["message-received", "suggestion-response", "requested-location-response"];

function duplicateKeyOf(raw: JsonPart, to: string | null): Item["duplicateKey"] {
  const message = raw.at("message");
  const [messageId, type] = [message.at("id").text, raw.at("type").text ?? ""];
  const isForOne = raw.at("to").text !== null || message.at("to").items().length <= 1;
  if (!messageId || !isForOne) return contentKey(raw.bytes);
  if (INBOUND_TYPES.includes(type)) return [messageId, type, to];
  if (!STATUSES.has(type)) return contentKey(raw.bytes);
  // A multi-channel message is tried on one channel after another, under one id.
  const channel = message.at("channel").text?.toUpperCase() ?? "SMS";
  return channel === "SMS" ? [messageId, type, to] : [messageId, type, to, channel];
}

function eventOf(raw: JsonPart): InboundEvent {
  const message = raw.at("message");
  const [messageId, type] = [message.at("id").text, raw.at("type").text];
  const to = raw.at("to").text ?? message.at("to").first().text;
  const item: Item = { provider: "bandwidth", raw, duplicateKey: duplicateKeyOf(raw, to) };
  const status = STATUSES.get(type);

  if (messageId && status) return messageStatus(item, { messageId, to, status, errorCode: raw.at("errorCode").text });
  if (!messageId || type !== "message-received") return otherEvent(item, raw.at("eventType").text ?? type);
  // An RBM message has its text and media in `content`.
  const content = message.at("content");
  const text = content.at("text").text ?? message.at("text").text;
  const files = [...message.at("media").items(), ...content.at("media").items()];
  const urls = withoutRepeats(files.map((file) => file.at("fileUrl").text ?? file.text));
  const media = urls.map((url) => ({ url, id: null, contentType: null }));
  return messageReceived(item, { messageId, from: message.at("from").text, to, text, media });
}

export const bandwidth: Adapter<CredentialsOf<"bandwidth">> = {
  methods: ["POST"],
  // A voice callback's answer is read as instructions for the call. This one has none.
  acknowledgement: { contentType: "application/xml", body: "<Response/>" },
  receive({ header, body }, { credentials: { username, password } }) {
    // Bandwidth sends credentials only after it has been asked for them, so this is no failure.
    if (header("authorization") === "") return { answer: ASK_FOR_CREDENTIALS };
    const [, encoded = ""] = /^Basic +(\S+)$/i.exec(header("authorization")) ?? [];
    // A saved user name has no colon, so the pair matches only where both halves do.
    if (!isSame(Buffer.from(encoded, "base64"), `${username}:${password}`)) {
      throw new Refusal("bad_credentials", CHALLENGE);
    }
    return { events: JsonPart.parse(body).items().map(eventOf) };
  },
};
