import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant, POLLING, storedId } from "@/testing/tenant";

const app = useInstallation();
const refusalOf = async (client, method, path) => {
  const { status, body } = await client.request(method, path);
  return [status, body?.error.code];
};

test("it takes the data and all that repeats it, and nothing of another event", async () => {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const { url } = await newReceiver(({ url, body }, response) =>
    response.writeHead(400, { "x-echo": `${body}` }).end(`${url} ${body}`),
  );
  await api.post("/webhooks", { url: `${url}/hooks/Zx81kq0PmW7vLs2Hd9Ty`, profile: "plugin" });
  await api.post("/webhooks", { url, retryPolicy: "CUSTOM", retryDelays: [3600] });
  const inboxes: string[] = [];
  for (const profile of ["standard", "automation", "callback"]) {
    inboxes.push(`/webhooks/${(await api.post("/webhooks", { inbox: true, profile })).id}/inbox`);
  }
  const erased = await api.post("/events", { type: "a", data: "private-words", idempotencyKey: "order-1" });
  await api.post("/events", { type: "a", data: "other-words" });
  await expect
    .poll(async () => (await api.get("/deliveries")).data.map(({ attempts }) => attempts), POLLING)
    .toEqual(Array(10).fill(1));
  const showInbox = () => api.with({ "idempotency-key": "shown" }).patch(inboxes[0], { answerStatus: 200 });
  const original = await api.post(`/inbox-requests/${(await showInbox()).requests[1].id}/original`);
  const sealed = () => app.services.db.execution.count({ where: { sealedResponse: { not: null } } });
  expect(await sealed()).toBe(2);

  const path = `/events/${erased.id}/data`;
  expect(await refusalOf(await tenant.openPortal(), "DELETE", path)).toEqual([403, "forbidden"]);
  expect(await refusalOf((await newTenant(app)).api, "DELETE", path)).toEqual([404, "not_found"]);
  await Promise.all([api.delete(path), api.delete(path)]);

  // As if it had been on its way to the inbox just then.
  const headers = { "webhook-id": original.headers["webhook-id"] };
  await fetch((await api.get(inboxes[0])).url, { method: "POST", headers, body: "private-words" });
  const stored = await storedText(app);
  expect([stored.includes("private-words"), stored.includes("other-words"), await sealed()]).toEqual([false, true, 1]);
  const shown = [await showInbox(), ...(await Promise.all(inboxes.map((inbox) => api.get(inbox))))];
  for (const { requests } of shown)
    expect(requests).toMatchObject([{ bodyStart: expect.stringContaining("other-words") }]);

  const event = await api.get(`/events/${erased.id}`);
  expect(event).toMatchObject({ data: null, idempotencyKey: "order-1" });
  expect(event.deliveries.map(({ lastError }) => lastError)).toEqual(["http_400", "data_erased", null, null, null]);
  for (const { id } of event.deliveries) {
    expect(await refusalOf(api, "POST", `/deliveries/${id}/replay`)).toEqual([409, "data_erased"]);
  }
  expect(await app.services.db.auditEntry.count({ where: { action: "event.data_erased" } })).toBe(1);
});

test("what a lane has read isn't sent, the answer to what is in flight isn't kept, and nobody is alarmed", async () => {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const release = Promise.withResolvers<void>();
  const { receiver, webhook } = await tenant.addWebhook({ ordered: true }, async ({ body }, response) => {
    await release.promise;
    response.end(body);
  });
  const events = ["in-flight", "already-read", "next"].map((data) => ({ type: "a", data }));
  await api.post("/events/batch", { events });
  await receiver.waitFor(1);
  const [next, ...erased] = (await api.get("/deliveries")).data;

  await Promise.all(erased.map(({ eventId }) => api.delete(`/events/${eventId}/data`)));
  release.resolve();
  await tenant.deliveryWhen(next.id, { status: "SUCCESS" });

  // As a bulk replay does that read it just before.
  await app.sql(
    "update hookwright.webhook_delivery set status = 1, finished_at = null, next_attempt_at = now(), last_error = null where id = $1",
    storedId("delivery", erased[0].id),
  );
  await tenant.skipWait(erased[0].id);
  for (const { id } of erased)
    await tenant.deliveryWhen(id, { status: "FAILED", lastError: "data_erased", attempts: 0 });
  expect(receiver.requests.map(({ body }) => JSON.parse(`${body}`).data)).toEqual(["in-flight", "next"]);
  expect(await storedText(app)).not.toMatch(/in-flight|already-read/);
  expect((await api.get("/notifications")).data).toEqual([]);
  const webhookId = storedId("webhook", webhook.id);
  expect(await app.services.db.lane.findUnique({ where: { webhookId } })).toMatchObject({ lastFailureAt: null });
});
