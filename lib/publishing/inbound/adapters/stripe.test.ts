import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newSource, nowInSeconds, post, signedBy } from "@/testing/providers";

const app = useInstallation();
const open = () => newSource(app, { adapter: "payments/stripe", credentials: { signingSecret: "whsec_a" } });
const BODY = '{\n  "id": "evt_1",\n  "type": "invoice.paid"\n}';

test("any one v1 may match, and no other scheme counts", async () => {
  const { url, delivered } = await open();
  const [time, signature] = signedBy.stripe(url, BODY, "whsec_a").headers["stripe-signature"].split(",");
  const statusWith = async (header) =>
    (await post({ url, body: BODY, headers: { "stripe-signature": header } })).status;
  expect(await statusWith(`${time},${signature.replace("v1", "v0")}`)).toBe(401);
  expect(await statusWith(`t=${nowInSeconds() + 5},${signature}`)).toBe(401);
  expect(await statusWith(`${time},v1=00,${signature},v0=00`)).toBe(200);
  expect(await delivered()).toMatchObject([
    { type: "stripe.invoice.paid", text: expect.stringContaining(`{"provider":"stripe","raw":${BODY}}`) },
  ]);
});

test("a request signed over five minutes ago is refused", async () => {
  const { url, outcomes } = await open();
  for (const age of [310, 290]) await post(signedBy.stripe(url, BODY, "whsec_a", nowInSeconds() - age));
  expect(await outcomes()).toEqual(["stale_timestamp", "published"]);
});

test("the id of what isn't an event doesn't make a repeat", async () => {
  const { url, events } = await open();
  for (const n of [1, 2, 2]) await post(signedBy.stripe(url, JSON.stringify({ id: "in_1", n }), "whsec_a"));
  expect(await events()).toHaveLength(2);
});
