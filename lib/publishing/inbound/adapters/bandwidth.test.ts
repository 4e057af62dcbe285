import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, post, signedBy } from "@/testing/providers";

const app = useInstallation();
const open = () => newSource(app, { adapter: "bandwidth", credentials: { username: "acme", password: "secret" } });
const send = (url, body) => post(signedBy.bandwidth(url, JSON.stringify(body), "acme:secret"));
const status = (id) => ({ type: "message-delivered", to: "+1", message: { id: String(id) } });

test("a request without credentials is asked for them, which is no failure", async () => {
  const { url, requests } = await open();
  const answer = await post({ url, body: "[]" });
  expect([answer.status, answer.headers.get("www-authenticate")]).toEqual([401, 'Basic realm="Hookwright"']);
  expect(await requests()).toEqual([]);
});

test("messages are normalised, with a status for each recipient, and a call's repeat is known by its body", async () => {
  const { url, delivered } = await open();
  const message = { id: "m", from: "+15550100", to: ["+1", "+2"], text: "Hi", media: ["https://example.com/1"] };
  await send(url, [
    { type: "message-received", to: "+2", message },
    { type: "message-delivered", to: "+1", message },
    { type: "message-delivered", to: "+2", message },
  ]);
  await send(url, { type: "message-failed", to: "+1", errorCode: 4432, message });
  for (const callId of ["c1", "c1", "c2"]) await send(url, { eventType: "answer", callId });
  expect(await delivered()).toMatchObject([
    { type: "message.received", data: { from: "+15550100", to: "+2", text: "Hi", media: [{ url: message.media[0] }] } },
    { type: "message.status", data: { to: "+1", status: "delivered", errorCode: null } },
    { type: "message.status", data: { to: "+2", status: "delivered" } },
    { type: "message.status", data: { status: "failed", errorCode: "4432" } },
    { type: "bandwidth.answer", data: { raw: { callId: "c1" } } },
    { type: "bandwidth.answer", data: { raw: { callId: "c2" } } },
  ]);
});

test("overlapping batches in opposite orders, all at once, publish each item once", async () => {
  const { url, events } = await open();
  const items = Array.from({ length: 200 }, (_, id) => ({ ...status(id), type: `kind-${id % 7}` }));
  const batches = Array.from({ length: 12 }, (_, n) => items.slice(n * 5, 145 + n * 5));
  const answers = await Promise.all(batches.map((batch, n) => send(url, n % 2 ? batch.toReversed() : batch)));
  expect(answers.map(({ status }) => status)).toEqual(Array(12).fill(200));
  expect(await events()).toHaveLength(200);
});

test("a list too long to split, and bytes that aren't text, are published whole", async () => {
  const { url, delivered } = await open();
  await send(
    url,
    Array.from({ length: 5001 }, (_, id) => status(id)),
  );
  await post({ ...signedBy.bandwidth(url, "", "acme:secret"), body: Buffer.of(0x00, 0xff, 0xe2, 0x28) });
  const [list, bytes] = await delivered();
  expect(list.data.raw).toHaveLength(5001);
  expect(bytes.data).toEqual({ provider: "bandwidth", rawEncoding: "base64", raw: "AP/iKA==" });
});

test("an RBM message keeps its text and media", async () => {
  const { url, delivered } = await open();
  const file = { fileUrl: "https://example.com/1", thumbnailUrl: "https://example.com/small" };
  const received = (id, content) => ({ type: "message-received", to: "acme", message: { id, text: "", content } });
  await send(url, [received("1", { text: "Cześć" }), received("2", { media: file }), received("3", { media: [file] })]);
  const media = [{ url: file.fileUrl, id: null, contentType: null }];
  expect(await delivered()).toMatchObject([
    { type: "message.received", data: { to: "acme", text: "Cześć", media: [] } },
    { data: { text: "", media } },
    { data: { media } },
  ]);
});

test("a message's channels, unnamed recipients and callbacks of a new type aren't taken for repeats", async () => {
  const { url, events } = await open();
  const items = [
    ...["RBM", "MMS", "SMS", "sms"].map((channel) => ({
      type: "message-failed",
      to: "+1",
      message: { id: "m", channel },
    })),
    ...["1", "2"].map((time) => ({ type: "message-delivered", time, message: { id: "m", to: ["+1", "+2"] } })),
    ...["👍", "👎"].map((emoji) => ({ type: "message-reaction", to: "+1", message: { id: "m", emoji } })),
  ];
  await send(url, [...items, ...items]);
  expect(await events()).toHaveLength(7);
});
