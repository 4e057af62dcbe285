import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, post, signedBy } from "@/testing/providers";

const app = useInstallation();
const open = () => newSource(app, { adapter: "whatsapp", credentials: { appSecret: "secret", verifyToken: "a b" } });
const metadata = { display_phone_number: "15550101", phone_number_id: "7" };

function send(url, value, { field = "messages", time = 1 } = {}) {
  const body = { object: "whatsapp_business_account", entry: [{ id: "1", time, changes: [{ field, value }] }] };
  return post(signedBy.whatsapp(url, JSON.stringify(body), "secret"));
}

test("the handshake is answered with the bare challenge, if the token is right", async () => {
  const { url, outcomes } = await open();
  const shake = (token) =>
    post({ url: `${url}?hub.mode=subscribe&hub.verify_token=${token}&hub.challenge=<b>42`, method: "GET" });
  const { status, headers, text } = await shake("a%20b");
  expect([status, headers.get("content-type"), text]).toEqual([200, "text/plain; charset=utf-8", "<b>42"]);
  expect((await shake("a")).status).toBe(403);
  expect(await outcomes()).toEqual(["handshake", "bad_verify_token"]);
});

test("the signature is the one that OpenSSL makes", async () => {
  // printf '{"text":"ż"}' | openssl dgst -sha256 -hmac secret
  const headers = { "x-hub-signature-256": "sha256=94c5b6b2d7e1b1cf587962325138a742a9847ef147b5608c28cdb82c70b41131" };
  expect((await post({ url: (await open()).url, headers, body: '{"text":"ż"}' })).status).toBe(200);
});

test("each message and status is an event that keeps the metadata and contacts", async () => {
  const { url, delivered } = await open();
  const contacts = [{ wa_id: "15550100", profile: { name: "Zoë" } }];
  const text = { id: "m1", from: "15550100", type: "text", text: { body: "Cześć" } };
  const image = { id: "m2", type: "image", image: { id: "9", mime_type: "image/jpeg", caption: "Look" } };
  const statuses = ["sent", "failed", "sent", "new"].map((status) => ({ id: "m3", status, recipient_id: "15550100" }));
  Object.assign(statuses[1], { errors: [{ code: 131026 }] });
  await send(url, { messaging_product: "whatsapp", metadata, contacts, messages: [text, image], statuses });

  const [first, ...rest] = await delivered();
  expect(first.data).toEqual({
    provider: "whatsapp",
    messageId: "m1",
    from: "15550100",
    to: "15550101",
    text: "Cześć",
    media: [],
    metadata,
    contacts,
    raw: text,
  });
  expect(rest).toMatchObject([
    { type: "message.received", data: { text: "Look", media: [{ id: "9", contentType: "image/jpeg" }] } },
    { type: "message.status", data: { messageId: "m3", to: "15550100", status: "sent", metadata } },
    { type: "message.status", data: { status: "failed", errorCode: "131026" } },
    { type: "whatsapp.status.new" },
  ]);
});

test("the same change at another time is no repeat", async () => {
  const { url, events } = await open();
  for (const time of [1, 1, 2]) await send(url, { event: "PAUSED" }, { field: "template_update", time });
  expect(await events()).toMatchObject([{ type: "whatsapp.template_update" }, { type: "whatsapp.template_update" }]);
});

test("a batch of 1,000 gives 1,000 events, each with its own contact alone", async () => {
  const { url, tenant, requests } = await open();
  const numbers = Array.from({ length: 1000 }, (_, n) => String(n));
  const [contacts, messages] = [numbers.map((wa_id) => ({ wa_id })), numbers.map((from) => ({ id: from, from }))];
  expect((await send(url, { metadata, contacts, messages })).status).toBe(200);
  const [{ eventCount, eventIds }] = await requests();
  expect([eventCount, eventIds.length]).toEqual([1000, 10]);
  expect((await tenant.api.get(`/events/${eventIds[3]}`)).data.contacts).toEqual([{ wa_id: "3" }]);
});

test.each([
  "recipient_participant_id",
  "participant_recipient_id",
  "recipient_participant_user_id",
  "recipient_participant_parent_user_id",
])("a group's message has a status for each %s", async (name) => {
  const { url, delivered } = await open();
  const read = { id: "m", status: "read", timestamp: "9", recipient_id: "group", recipient_type: "group" };
  const statuses = ["1", "2", "3"].map((participant) => ({ ...read, [name]: participant }));
  await send(url, { metadata, statuses });
  await send(url, { metadata, statuses: [{ ...statuses[1], timestamp: "10" }] });
  expect(await delivered()).toMatchObject(statuses.map((raw) => ({ type: "message.status", data: { raw } })));
});

test("a person without a number is named by their user id, and has their own contact", async () => {
  const { url, delivered } = await open();
  const contacts = Array.from({ length: 11 }, (_, n) => ({ user_id: `PL.${n}`, profile: { username: `user${n}` } }));
  Object.assign(contacts[4], { wa_id: "4" });
  const messages = [
    { id: "m1", from_user_id: "PL.1" },
    { id: "m2", from: "", from_user_id: "PL.2" },
    { id: "m3", from: "3", from_user_id: "PL.3" },
    { id: "m4" },
  ];
  const read = { id: "m5", status: "read" };
  const statuses = [
    { ...read, recipient_user_id: "PL.1" },
    { ...read, recipient_user_id: "PL.2" },
    { ...read, recipient_id: "group", recipient_participant_user_id: "PL.3" },
    { ...read, recipient_id: "group", participant_recipient_id: "4" },
  ];
  await send(url, { metadata, contacts, messages, statuses });
  const parties = (await delivered()).map(({ data }) => ["from" in data ? data.from : data.to, data.contacts]);
  expect(parties).toEqual([
    ["PL.1", [contacts[1]]],
    ["PL.2", [contacts[2]]],
    ["3", [contacts[3]]],
    [null, []],
    ["PL.1", [contacts[1]]],
    ["PL.2", [contacts[2]]],
    ["group", [contacts[3]]],
    ["group", [contacts[4]]],
  ]);
});

test("past messages, calls and payments aren't taken for messages and their statuses", async () => {
  const { url, delivered } = await open();
  const messages = [{ id: "m1", from: "1", type: "text", text: { body: "Hi" } }];
  const failed = { id: "m2", status: "failed", recipient_id: "1" };
  const payment = (id) => ({ ...failed, type: "payment", payment: { transaction: { id } } });
  await send(url, { metadata, messages }, { field: "history" });
  await send(url, { metadata, statuses: [{ ...failed, type: "call" }] }, { field: "calls" });
  await send(url, { metadata, messages, statuses: [payment("t1"), payment("t2"), payment("t1"), failed] });
  expect(await delivered()).toMatchObject([
    { type: "whatsapp.history", data: { raw: { value: { messages } } } },
    { type: "whatsapp.calls" },
    { type: "message.received" },
    { type: "whatsapp.payment.failed", data: { raw: payment("t1") } },
    { type: "whatsapp.payment.failed", data: { raw: payment("t2") } },
    { type: "message.status" },
  ]);
});
