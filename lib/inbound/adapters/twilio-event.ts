import {
  messageReceived,
  messageStatus,
  otherEvent,
  type InboundEvent,
  type Item,
  type Media,
  type MessageStatus,
} from "../inbound-events";
import type { JsonPart } from "../json-part";

const STATUSES = new Map<string, MessageStatus>([
  ["accepted", "queued"],
  ["scheduled", "queued"],
  ["queued", "queued"],
  ["sending", "queued"],
  ["sent", "sent"],
  ["delivered", "delivered"],
  ["read", "read"],
  ["failed", "failed"],
  ["undelivered", "failed"],
  ["canceled", "failed"],
]);

function mediaOf(raw: JsonPart): Media[] {
  const media: Media[] = [];
  for (let index = 0; raw.at(`MediaUrl${index}`).exists; index++) {
    const [url, contentType] = [raw.at(`MediaUrl${index}`).text, raw.at(`MediaContentType${index}`).text];
    media.push({ url, id: null, contentType });
  }
  return media;
}

/** Twilio's callbacks name no type, so the kind is read from the fields that they have. */
export function twilioEvent(raw: JsonPart, fallbackKey: string[]): InboundEvent {
  const field = (name: string): string | null => raw.at(name).text || null;
  const itemOf = (duplicateKey: Item["duplicateKey"]): Item => ({ provider: "twilio", raw, duplicateKey });
  const [messageId, from, to] = [field("MessageSid"), field("From"), field("To")];
  const named = field("EventType") ?? field("StatusCallbackEvent") ?? field("type");
  const theirStatus = field("MessageStatus") ?? field("SmsStatus") ?? (from && !named ? "received" : null);

  if (messageId && theirStatus) {
    const item = itemOf([messageId, theirStatus]);
    const status = STATUSES.get(theirStatus);
    if (status) return messageStatus(item, { messageId, to, status, errorCode: field("ErrorCode") });
    if (theirStatus !== "received") return otherEvent(item, `message.${theirStatus}`);
    return messageReceived(item, { messageId, from, to, text: raw.at("Body").text, media: mediaOf(raw) });
  }
  const [callSid, sequence, callStatus] = [field("CallSid"), field("SequenceNumber"), field("CallStatus")];
  // A conference numbers its callbacks apart from those of the calls in it.
  const duplicateKey = callSid && sequence ? [callSid, sequence, field("ConferenceSid")] : fallbackKey;
  return otherEvent(itemOf(duplicateKey), named ?? (callStatus && `call.${callStatus}`));
}
