import { hash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, post, signedBy, telnyxKeys } from "@/testing/providers";
import { storedId } from "@/testing/tenant";

const app = useInstallation();
const [keys, otherKeys] = [telnyxKeys(), telnyxKeys()];

// `item` is an event whose `id` repeats are known by, `unknown` one of a kind that no adapter has heard of.
const PROVIDERS = {
  twilio: {
    credentials: { authToken: "right" },
    sign: (url, body, wrong?) => signedBy.twilioJson(url, body, wrong ? "wrong" : "right"),
    item: (id, rest) => `{"MessageSid":"${id}","SmsStatus":"received",${rest}}`,
    batch: (items) => `[${items}]`,
    unknown: (type) => `{"EventType":${type}}`,
  },
  telnyx: {
    credentials: { publicKey: keys.publicKey },
    sign: (url, body, wrong?) => signedBy.telnyx(url, body, (wrong ? otherKeys : keys).privateKey),
    item: (id, rest) => `{"data":{"id":"${id}","event_type":"message.received","payload":{"id":"m",${rest}}}}`,
    unknown: (type) => `{"data":{"event_type":${type}}}`,
  },
  bandwidth: {
    credentials: { username: "acme", password: "pä:ss" },
    sign: (url, body, wrong?) => signedBy.bandwidth(url, body, wrong ? "acme:pä" : "acme:pä:ss"),
    item: (id, rest) => `{"type":"message-received","message":{"id":"${id}",${rest}}}`,
    batch: (items) => `[${items}]`,
    unknown: (type) => `{"eventType":${type}}`,
  },
  whatsapp: {
    credentials: { appSecret: "right", verifyToken: "token" },
    sign: (url, body, wrong?) => signedBy.whatsapp(url, body, wrong ? "wrong" : "right"),
    item: (id, rest) => `{"id":"${id}",${rest}}`,
    batch: (items) => `{"entry":[{"changes":[{"field":"messages","value":{"messages":[${items}]}}]}]}`,
    unknown: (type) => `{"entry":[{"changes":[{"field":${type}}]}]}`,
  },
  stripe: {
    credentials: { signingSecret: "whsec_right" },
    sign: (url, body, wrong?) => signedBy.stripe(url, body, wrong ? "whsec_wrong" : "whsec_right"),
    item: (id, rest) => `{"id":"${id}","type":"invoice.paid",${rest}}`,
    unknown: (type) => `{"type":${type}}`,
  },
};

describe.each(Object.entries<any>(PROVIDERS))("%s", (adapter, { credentials, sign, item, batch, unknown }) => {
  const open = () => newSource(app, { adapter, credentials });
  const bodyOf = (...ids) => (batch ?? String)(ids.map((id) => item(id, '"n":1')));

  test("a wrong key publishes nothing, and the source says why", async () => {
    const { url, events, requests } = await open();
    expect((await post(sign(url, bodyOf("a"), true))).status).toBe(401);
    expect(await events()).toEqual([]);
    expect(await requests()).toMatchObject([{ accepted: false, outcome: expect.stringMatching(/^bad_/) }]);
  });

  test("so does one changed byte of what is checked", async () => {
    const { url, events } = await open();
    const request = sign(url, bodyOf("a"));
    // Bandwidth signs nothing: only its credentials are checked.
    const changed =
      adapter === "bandwidth"
        ? signedBy.bandwidth(url, request.body, "acme:pä:sS")
        : { ...request, body: request.body.replace('"n":1', '"n":2') };
    expect((await post(changed)).status).toBe(401);
    expect((await post({ ...request, headers: {} })).status).toBe(401);
    expect(await events()).toEqual([]);
  });

  test("a repeat is answered 200 and published once, and a batch is split in order", async () => {
    const { url, delivered, outcomes } = await open();
    const bodies = batch ? [bodyOf("b", "c", "a", "c", "d")] : ["c", "a", "d"].map((id) => bodyOf(id));
    for (const body of [bodyOf("b"), bodyOf("b"), ...bodies]) expect((await post(sign(url, body))).status).toBe(200);
    expect((await delivered()).map(({ text }) => /"(?:id|MessageSid)":"([a-d])"/.exec(text)[1])).toEqual([..."bcad"]);
    expect((await outcomes()).slice(0, 3)).toEqual(["published", "duplicate", "published"]);
  });

  test("the provider's own bytes reach the receiver", async () => {
    const { url, delivered } = await open();
    const raw = item("\\u0000", String.raw`"z": "Łódź 👋 \u00e9\/ \u0000 \ud800", "10":9007199254740993 , "p":5.0`);
    expect((await post(sign(url, (batch ?? String)([raw])))).status).toBe(200);
    expect(await delivered()).toMatchObject([{ text: expect.stringContaining(`"raw":${raw}}`) }]);
  });

  test("whatever verifies becomes an event", async () => {
    const { url, delivered } = await open();
    const deep = "[".repeat(100_000) + "]".repeat(100_000);
    const types = ['"brand.new"', '"..ünï code/v2.\\u0000."', `"${"x".repeat(500)}"`, "{}"];
    const others = ["not json", deep, "null", "[]", '"text"', '{"entry":7,"data":[],"message":1}', ""];
    for (const body of [...types.map(unknown), ...others]) expect((await post(sign(url, body))).status).toBe(200);

    const events = await delivered();
    expect(events.map(({ type }) => type)).toEqual([
      `${adapter}.brand.new`,
      `${adapter}._n_code_v2._`,
      `${adapter}.`.padEnd(200, "x"),
      ...Array(1 + others.length).fill(`${adapter}.unknown`),
    ]);
    expect(events[4].data).toEqual({ provider: adapter, raw: "not json" });
    expect(events[5].data.raw).toBe(deep);
  });
});

// A source remembers keys for 30 days, so a release that changes one publishes a provider's retry twice.
const whatsappStatus = (status) => ({ entry: [{ changes: [{ field: "messages", value: { statuses: [status] } }] }] });
test.each([
  ["twilio", { MessageSid: "SM1", MessageStatus: "sent" }, ["SM1", "sent"]],
  ["twilio", { MessageSid: "SM1", From: "+1", Body: "" }, ["SM1", "received"]],
  [
    "twilio",
    { CallSid: "CA1", CallStatus: "busy", SequenceNumber: "2", CallbackSource: "call-progress-events", TrunkSid: "T" },
    ["CA1", "2", null],
  ],
  [
    "twilio",
    { CallSid: "CA1", ConferenceSid: "CF1", SequenceNumber: "2", StatusCallbackEvent: "participant-join" },
    ["CA1", "2", "CF1"],
  ],
  ["telnyx", { data: { id: "e", event_type: "call.hangup" } }, ["e"]],
  [
    "telnyx",
    { data: { id: "e", event_type: "message.sent", payload: { id: "m", to: [{ phone_number: "+1" }] } } },
    ["e", "+1"],
  ],
  ["bandwidth", { type: "message-failed", to: "+1", message: { id: "m" } }, ["m", "message-failed", "+1"]],
  [
    "bandwidth",
    { type: "suggestion-response", to: "acme", message: { id: "m", channel: "RBM" } },
    ["m", "suggestion-response", "acme"],
  ],
  [
    "whatsapp",
    whatsappStatus({
      id: "m",
      status: "sent",
      timestamp: "9",
      recipient_id: "1",
      recipient_user_id: "PL.1",
      pricing: {},
    }),
    ["m", "sent", "1"],
  ],
  ["stripe", { id: "evt_1", type: "invoice.paid" }, ["evt_1"]],
])("%s stores %j under the key %j", async (adapter, body, key) => {
  const { credentials, sign } = PROVIDERS[adapter];
  const { url, source } = await newSource(app, { adapter, credentials });
  await post(sign(url, JSON.stringify(body)));
  const stored = await app.sql(
    "select encode(hash, 'hex') as hash from hookwright.source_duplicate_key where source_id = $1",
    storedId("source", source.id),
  );
  expect(stored).toEqual([{ hash: hash("sha256", JSON.stringify(key)) }]);
});
