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

/** The fields in which a callback names its own type. */
const TYPE_FIELDS = [
  "EventType",
  "StatusCallbackEvent",
  "TranscriptionEvent",
  "StreamEvent",
  "SiprecEvent",
  "type",
  "event_type",
];

/**
 * The callbacks about something within a call, which may carry the call's own status too: the type, the field that
 * marks it, and the field with its outcome. The first that matches counts.
 */
const WITHIN_CALL: [type: string, marker: string, outcome?: string][] = [
  ["transcription", "TranscriptionSid", "TranscriptionStatus"],
  ["recording", "RecordingStatus", "RecordingStatus"],
  ["dial", "DialCallStatus", "DialCallStatus"],
  ["queue", "QueueResult", "QueueResult"],
  ["refer", "ReferCallStatus", "ReferCallStatus"],
  ["session", "SessionStatus", "SessionStatus"],
  ["pay", "Result", "Result"],
  ["gather.partial", "UnstableSpeechResult"],
  ["gather", "SpeechResult"],
];

const CALL_SIDS = ["AccountSid", "CallSid", "ParentCallSid"];

function typeOfCallback(raw: JsonPart): string | null {
  const has = (name: string): boolean => raw.at(name).exists;
  const [type, , outcome] = WITHIN_CALL.find(([, marker]) => has(marker)) ?? [];
  if (type) return outcome ? `${type}.${raw.at(outcome).text ?? ""}` : type;
  // A recorded call's own status has a RecordingUrl too, but no Digits.
  if (has("Digits")) return has("RecordingUrl") ? "record" : "gather";
  const [callStatus, answeredBy] = [raw.at("CallStatus").text, raw.at("AnsweredBy").text];
  return callStatus ? `call.${callStatus}` : answeredBy && `amd.${answeredBy}`;
}

/** Each kind of callback counts its own SequenceNumber, so the number identifies only those of a kind that we know. */
function isCallProgress(raw: JsonPart): boolean {
  const source = raw.at("CallbackSource").text;
  if (source !== null) return source === "call-progress-events";
  return raw.names.every((name) => !name.endsWith("Sid") || CALL_SIDS.includes(name));
}

function mediaOf(raw: JsonPart): Media[] {
  const media: Media[] = [];
  for (let index = 0; raw.at(`MediaUrl${index}`).exists; index++) {
    const [url, contentType] = [raw.at(`MediaUrl${index}`).text, raw.at(`MediaContentType${index}`).text];
    media.push({ url, id: null, contentType });
  }
  return media;
}

/** Most of Twilio's callbacks name no type, so the kind is read from the fields that they have. */
export function twilioEvent(raw: JsonPart, fallbackKey: string[]): InboundEvent {
  const field = (name: string): string | null => raw.at(name).text || null;
  const itemOf = (duplicateKey: Item["duplicateKey"]): Item => ({ provider: "twilio", raw, duplicateKey });
  const [messageId, from, to] = [field("MessageSid"), field("From"), field("To")];
  const named = TYPE_FIELDS.map(field).find(Boolean);
  const isIncoming = from && !named && (raw.at("Body").exists || raw.at("NumMedia").exists);
  const theirStatus = field("MessageStatus") ?? field("SmsStatus") ?? (isIncoming ? "received" : null);

  if (messageId && theirStatus) {
    const item = itemOf([messageId, theirStatus]);
    const status = STATUSES.get(theirStatus);
    if (status) return messageStatus(item, { messageId, to, status, errorCode: field("ErrorCode") });
    if (theirStatus !== "received") return otherEvent(item, `message.${theirStatus}`);
    return messageReceived(item, { messageId, from, to, text: raw.at("Body").text, media: mediaOf(raw) });
  }
  const type = named ?? typeOfCallback(raw);
  const [callSid, sequence, conferenceSid] = [field("CallSid"), field("SequenceNumber"), field("ConferenceSid")];
  const isNumbered = conferenceSid ? field("StatusCallbackEvent") : type?.startsWith("call.") && isCallProgress(raw);
  return otherEvent(itemOf(callSid && sequence && isNumbered ? [callSid, sequence, conferenceSid] : fallbackKey), type);
}
