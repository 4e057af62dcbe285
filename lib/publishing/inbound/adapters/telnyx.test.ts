import { TelnyxWebhook } from "telnyx/lib/webhooks";
import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, nowInSeconds, post, signedBy, telnyxKeys } from "@/testing/providers";

const app = useInstallation();
const { publicKey, privateKey } = telnyxKeys();
const open = () => newSource(app, { adapter: "telnyx", credentials: { publicKey: ` ${publicKey}\r\n` } });

test("we accept and refuse the same requests as Telnyx's SDK", async () => {
  const { url } = await open();
  const signed = (age, key = privateKey) => signedBy.telnyx(url, '{"text":"Łódź"}', key, nowInSeconds() - age);
  const cases = [
    [signed(290), 200],
    [signed(-290), 200],
    [signed(310), 400],
    [signed(-310), 400],
    [signed(0, telnyxKeys().privateKey), 401],
    [{ ...signed(0), body: '{"text":"Łodź"}' }, 401],
    [{ ...signed(0), headers: { ...signed(0).headers, "telnyx-signature-ed25519": "c2hvcnQ=" } }, 401],
  ] as const;
  for (const [request, status] of cases) {
    const [bySdk] = await Promise.allSettled([new TelnyxWebhook(publicKey).verify(request.body, request.headers)]);
    expect([(await post(request)).status, bySdk.status]).toEqual([status, status === 200 ? "fulfilled" : "rejected"]);
  }
});

test("a message is normalised, a retry is a repeat, and each recipient's status is an event", async () => {
  const { url, delivered } = await open();
  const send = (id, event_type, payload, attempt = 1) =>
    post(signedBy.telnyx(url, JSON.stringify({ data: { id, event_type, payload }, meta: { attempt } }), privateKey));
  const message = {
    id: "m1",
    from: { phone_number: "+15550100" },
    to: [{ phone_number: "+15550101" }],
    text: "Cześć",
    media: [{ url: "https://media.example.com/1", content_type: "image/png" }],
  };
  await send("e1", "message.received", message);
  await send("e1", "message.received", message, 2);
  const to = ["delivery_failed", "delivered", "new"].map((status, index) => ({ phone_number: `+${index}`, status }));
  await send("e2", "message.finalized", { id: "m2", to, errors: [{ code: "40001" }] });

  const media = [{ url: "https://media.example.com/1", contentType: "image/png" }];
  expect(await delivered()).toMatchObject([
    { type: "message.received", data: { messageId: "m1", from: "+15550100", to: "+15550101", text: "Cześć", media } },
    { type: "message.status", data: { messageId: "m2", to: "+0", status: "failed", errorCode: "40001" } },
    { type: "message.status", data: { messageId: "m2", to: "+1", status: "delivered", errorCode: null } },
    { type: "telnyx.message.finalized" },
  ]);
});

const sendJson = (url, body) => post(signedBy.telnyx(url, JSON.stringify(body), privateKey));

test("RCS and WhatsApp messages keep their text, media and parties", async () => {
  const { url, delivered } = await open();
  const rcs = { id: "m", type: "RCS", from: { phone_number: "+1" }, to: [{ agent_id: "acme", agent_name: "Acme" }] };
  const whatsapp = { id: "m", type: "WHATSAPP", from: { phone_number: "+1" }, to: "+2", media: [] };
  const file = { url: "https://media.example.com/1", id: null, contentType: "image/png" };
  const user_file = { payload: { file_uri: file.url, mime_type: "image/png" }, thumbnail: { file_uri: "small" } };
  const image = { type: "image", image: { url: file.url, mime_type: "image/png", caption: "Look" } };
  const choice = { type: "interactive", interactive: { type: "list_reply", list_reply: { title: "Tea" } } };
  const cases = [
    [rcs, { text: "Cześć" }, { from: "+1", to: "acme", text: "Cześć", media: [] }],
    [rcs, { user_file }, { text: null, media: [file] }],
    [rcs, { suggestion_response: { text: "Yes", postback_data: "y" } }, { text: "Yes" }],
    [
      { ...whatsapp, text: "" },
      { type: "text", text: { body: "Hej" } },
      { to: "+2", text: "Hej", media: [] },
    ],
    [whatsapp, image, { text: "Look", media: [file] }],
    [{ ...whatsapp, media: [{ url: file.url, content_type: "image/png" }] }, image, { media: [file] }],
    [whatsapp, choice, { text: "Tea" }],
    [whatsapp, { type: "edit", edit: { original_message_id: "m0", message: image } }, { text: "Look", media: [file] }],
    [{ ...whatsapp, from: {} }, { from_user_id: "PL.1" }, { from: "PL.1" }],
  ];
  for (const [id, [message, body]] of cases.entries()) {
    await sendJson(url, { data: { id, event_type: "message.received", payload: { ...message, body } } });
  }
  expect(await delivered()).toMatchObject(cases.map(([, , data]) => ({ type: "message.received", data })));
});

test("outside the usual envelope, an event keeps its type and is known by its content", async () => {
  const { url, delivered } = await open();
  const click = { record_type: "link_clicked", message_id: "m" };
  for (const status of ["joining", "ended", "ended"]) {
    await sendJson(url, { event: "session.status_changed", data: { id: "s", status } });
  }
  for (const attempt of [1, 2]) await sendJson(url, { data: click, meta: { attempt } });
  const to = [{ status: "sent" }, { status: "delivered" }];
  await sendJson(url, { data: { id: "e", event_type: "message.finalized", payload: { id: "m", to } } });
  expect((await delivered()).map(({ type }) => type)).toEqual([
    "telnyx.session.status_changed",
    "telnyx.session.status_changed",
    "telnyx.link_clicked",
    "message.status",
    "message.status",
  ]);
});
