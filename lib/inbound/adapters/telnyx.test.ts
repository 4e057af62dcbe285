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
