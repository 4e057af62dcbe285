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
