import twilio from "twilio";
import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, post, signedBy } from "@/testing/providers";

const PUBLIC_URL = "https://hooks.example.com";
const app = useInstallation({ settings: { publicUrl: PUBLIC_URL } });
const open = () => newSource(app, { adapter: "messaging/twilio", credentials: { authToken: "token" } });

/** As a proxy would pass it on: signed for the public address, and sent to the private one. */
const relay = (request) => post({ ...request, url: request.url.replace(/^https?:\/\/[^/]+/, app.url) });
const send = (url, fields) => relay(signedBy.twilio(url, fields, "token"));

test("a text and its callbacks are normalised, and answered with empty TwiML", async () => {
  const { url, delivered } = await open();
  const message = {
    MessageSid: "SM1",
    SmsStatus: "received",
    From: "+15550100",
    To: "+15550101",
    Body: "Cześć 👋 a+b&c=d",
    MediaUrl0: "https://media.example.com/1",
    MediaContentType0: "image/png",
    Tag: ["b", "a", "b"],
    attribute: "sorted after the capitals",
  };
  const answer = await send(url, message);
  expect([answer.status, answer.headers.get("content-type"), answer.text]).toEqual([200, "text/xml", "<Response/>"]);
  for (const MessageStatus of ["sent", "undelivered", "sent", "partially_delivered"]) {
    await send(url, { MessageSid: "SM2", MessageStatus, To: "+15550100", ErrorCode: "30003" });
  }
  for (const SequenceNumber of ["0", "1", "1"]) await send(url, { CallSid: "CA1", SequenceNumber, CallStatus: "busy" });

  const [received, ...rest] = await delivered();
  expect(received.type).toBe("message.received");
  expect(received.data).toEqual({
    provider: "twilio",
    messageId: "SM1",
    from: "+15550100",
    to: "+15550101",
    text: message.Body,
    media: [{ url: message.MediaUrl0, id: null, contentType: "image/png" }],
    raw: message,
  });
  expect(rest).toMatchObject([
    { type: "message.status", data: { messageId: "SM2", to: "+15550100", status: "sent" } },
    { type: "message.status", data: { status: "failed", errorCode: "30003" } },
    { type: "twilio.message.partially_delivered" },
    { type: "twilio.call.busy" },
    { type: "twilio.call.busy" },
  ]);
});

test("the signature covers the public URL with its query, with or without the port", async () => {
  const { url, events } = await open();
  expect(url.startsWith(`${PUBLIC_URL}/api/v1/webhooks/messaging/twilio/src_`)).toBe(true);
  expect((await send(`${url}?z=1&a=%2Fx`, { A: "1" })).status).toBe(200);
  expect((await send(`${url.replace(".com", ".com:443")}?z=1&a=%2Fx`, { A: "1" })).status).toBe(200);
  expect((await send(url.replace(PUBLIC_URL, app.url), { A: "2" })).status).toBe(401);

  const request = signedBy.twilio(url, { A: "3" }, "token");
  expect((await relay({ ...request, url: `${url}?added=1` })).status).toBe(401);
  expect((await relay({ ...request, body: "A=4" })).status).toBe(401);
  expect(await events()).toHaveLength(1);
});

test("a call's other callbacks have types of their own, and none is a repeat of another", async () => {
  const { url, delivered } = await open();
  const call = { AccountSid: "AC1", CallSid: "CA1" };
  const ended = { ...call, CallStatus: "completed" };
  const numbered = { ...ended, SequenceNumber: "0" };
  const recording = { RecordingSid: "RE1", RecordingUrl: "https://example.com/RE1" };
  const cases = [
    ["call.completed", { ...numbered, ...recording, CallbackSource: "call-progress-events", CallDuration: "9" }],
    ["transcription.completed", { ...ended, ...recording, TranscriptionSid: "TR1", TranscriptionStatus: "completed" }],
    ["transcription.failed", { ...numbered, TranscriptionSid: "TR2", TranscriptionStatus: "failed" }],
    ["transcription", { ...ended, TranscriptionSid: "TR3" }],
    ["transcription-content", { ...call, TranscriptionSid: "GT1", TranscriptionEvent: "transcription-content" }],
    ["recording.completed", { ...numbered, ...recording, RecordingStatus: "completed" }],
    ["record", { ...ended, ...recording, Digits: "hangup" }],
    ["amd.machine_start", { ...call, AnsweredBy: "machine_start", MachineDetectionDuration: "900" }],
    ["call.in-progress", { ...call, AnsweredBy: "human", CallStatus: "in-progress" }],
    ["stream-stopped", { ...call, StreamSid: "MZ1", StreamEvent: "stream-stopped" }],
    ["siprec-started", { ...call, SiprecSid: "SR1", SiprecEvent: "siprec-started" }],
    ["participant-leave", { ...numbered, ConferenceSid: "CF1", StatusCallbackEvent: "participant-leave" }],
    ["dial.no-answer", { ...ended, DialCallStatus: "no-answer", DialCallSid: "CA2" }],
    ["queue.hangup", { ...ended, QueueResult: "hangup" }],
    ["refer.busy", { ...ended, ReferCallStatus: "busy" }],
    ["session.ended", { ...ended, SessionStatus: "ended" }],
    ["pay.success", { ...ended, Result: "success", PaymentToken: "t" }],
    ["gather", { ...ended, Digits: "1" }],
    ["gather.partial", { ...numbered, UnstableSpeechResult: "yes" }],
    ["gather.partial", { ...numbered, UnstableSpeechResult: "no" }],
    ["call.ringing", { ...numbered, CallStatus: "ringing", CallbackSource: "new-events" }],
    ["call.ringing", { ...numbered, CallStatus: "ringing", NewSid: "NW1" }],
    ["unknown", { MessageSid: "SM1", From: "+15550100", Typing: "true" }],
  ] as const;
  for (const [, fields] of [...cases, ...cases]) await send(url, fields);
  expect((await delivered()).map(({ type }) => type)).toEqual(cases.map(([type]) => `twilio.${type}`));
});

test("a header says that the shared key signed, and with which algorithm", async () => {
  const credentials = { authToken: "token", sharedKey: "shared" };
  const { url, outcomes } = await newSource(app, { adapter: "twilio", credentials });
  const cases = [
    ["token", "HMAC_SHA1", undefined, "published"],
    ["shared", "HMAC_SHA256", "key=k,algorithm=HMAC_SHA256", "published"],
    ["shared", "HMAC_SHA1", "key=k, algorithm=HMAC_SHA1", "published"],
    ["shared", "HMAC_SHA1", "key=k", "published"],
    ["shared", "HMAC_SHA1", undefined, "bad_url_signature"],
    ["token", "HMAC_SHA256", undefined, "bad_url_signature"],
    ["token", "HMAC_SHA256", "key=k,algorithm=HMAC_SHA256", "bad_shared_key_signature"],
    ["shared", "HMAC_SHA1", "key=k,algorithm=HMAC_MD5", "unknown_algorithm"],
  ] as const;
  for (const [n, [key, algorithm, settings, outcome]] of cases.entries()) {
    const request = signedBy.twilio(url, { n: String(n) }, key, algorithm);
    if (settings) request.headers["x-twilio-webhooks-signature-settings"] = settings;
    await relay(request);
    expect((await outcomes()).at(-1)).toBe(outcome);
  }
});

test("a source without a shared key tries its one secret, and says which is missing", async () => {
  const { url, outcomes } = await open();
  for (const key of ["shared", "token"]) {
    const request = signedBy.twilio(url, { A: "1" }, key, "HMAC_SHA256");
    request.headers["x-twilio-webhooks-signature-settings"] = "key=k,algorithm=HMAC_SHA256";
    await relay(request);
  }
  expect(await outcomes()).toEqual(["bad_shared_key_signature", "published"]);
});

test("a signature of the URL alone admits no body, but does a GET's fields", async () => {
  const { url: sourceUrl, outcomes, delivered } = await open();
  const url = `${sourceUrl}?MessageSid=SM1&SmsStatus=received&Body=Hi`;
  const headers = { "x-twilio-signature": twilio.getExpectedTwilioSignature("token", url, {}) };
  await relay({ url, headers: { ...headers, "content-type": "application/json" }, body: '{"Body":"added"}' });
  await relay({ url, headers, method: "GET" });
  expect(await outcomes()).toEqual(["body_not_signed", "published"]);
  expect(await delivered()).toMatchObject([{ type: "message.received", data: { text: "Hi" } }]);
});

test("a form may have 10,000 fields", async () => {
  const { url, outcomes } = await open();
  for (const length of [10_000, 10_001]) await send(url, { A: Array.from({ length }, (_, n) => String(n)) });
  expect(await outcomes()).toEqual(["published", "too_many_fields"]);
});
