import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });
const START = Buffer.alloc(4 * 1024 * 1024, " ");
const event = { type: "a", data: "x".repeat(100_000) };

test("unfinished uploads, to the API or to an address that anybody may use, take only their own share", async () => {
  const [holder, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const stripe = { adapter: "stripe", credentials: { signingSecret: "whsec_0123456789abcdef" } };
  const source = await holder.api.post("/sources", stripe);
  const { id } = await holder.api.post("/webhooks", { inbox: true });
  const inbox = await holder.api.get(`/webhooks/${id}/inbox`);
  const publish = async ({ api }) => (await api.request("POST", "/events", event)).status;
  const uploads = [];
  const hangUp = () => uploads.forEach((upload) => upload.destroy());
  onTestFinished(hangUp);

  /** Begins uploads until one is refused, and gives its status. */
  async function fillShare(url, headers = {}) {
    let status;
    for (let count = 0; count < 24 && !status; count++) {
      const upload = request(url, { method: "POST", headers, agent: false }).on("error", () => undefined);
      uploads.push(upload.on("response", ({ statusCode }) => (status = statusCode)));
      await new Promise((resolve) => upload.write(START, resolve));
    }
    await expect.poll(() => status, POLLING).toBe(503);
  }

  await fillShare(source.url);
  await fillShare(inbox.url);
  expect([await publish(holder), await publish(other)]).toEqual([202, 202]);
  await fillShare(`${app.url}/api/v1/events`, holder.api.headers);
  expect(await publish(other)).toBe(202);

  hangUp();
  const big = { type: "a", data: START.toString() };
  await expect.poll(async () => (await holder.api.request("POST", "/events", big)).status, POLLING).toBe(202);
});
