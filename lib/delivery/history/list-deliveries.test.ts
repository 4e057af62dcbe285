import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant, POLLING } from "@/testing/tenant";

const app = useInstallation();

test("the history filters and pages, newest first, and the figures agree with it", async () => {
  const tenant = await newTenant(app);
  const good = await tenant.addWebhook();
  const bad = await tenant.addWebhook(
    { code: "bad", events: ["invoice.*"], retryPolicy: "CUSTOM", retryDelays: [] },
    502,
  );
  await tenant.addWebhook({ events: ["order.paid"], status: "PAUSED" });
  const types = ["order.created", "invoice.paid", "order.paid", "invoice.paid"];
  const { events } = await tenant.api.post("/events/batch", { events: types.map((type) => ({ type, data: 1 })) });
  await expect
    .poll(() => tenant.api.get("/stats"), POLLING)
    .toMatchObject({
      totals: { delivered: 4, failedAttempts: 2, deadLettered: 2 },
      successRate: 4 / 6,
      waiting: 1,
      deadLetters: 2,
      byError: [{ error: "http_502", attempts: 2 }],
      failingWebhooks: [{ code: "bad", lastError: "http_502" }],
    });

  const listed = [];
  for (let cursor = ""; cursor !== null;) {
    const page = await tenant.api.get(`/deliveries?limit=3&cursor=${cursor}`);
    listed.push(...page.data.map(({ eventId }) => eventId));
    cursor = page.nextCursor;
  }
  expect(listed).toEqual([3, 3, 2, 2, 1, 1, 0].map((index) => events[index].id));

  const count = async (query) => (await tenant.api.get(`/deliveries?${query}`)).data.length;
  expect(await count("status=failed")).toBe(2);
  expect(await count("status=FAILED,PENDING&status=FAILED")).toBe(3);
  expect(await count(`webhookId=${good.webhook.id}&eventType=invoice.paid`)).toBe(2);
  expect(await count(`eventId=${events[2].id}`)).toBe(2);
  expect(await count("error=HTTP_502")).toBe(2);
  expect(await count("from=2020-01-01&to=2999-01-01T00:00:00+07:00")).toBe(7);
  expect(await count("to=2020-01-01")).toBe(0);
  expect((await tenant.api.get(`/webhooks/${bad.webhook.id}`)).health).toMatchObject({
    state: "failing",
    deadLetters: 2,
  });
  expect((await (await newTenant(app)).api.get(`/deliveries?webhookId=${good.webhook.id}`)).data).toEqual([]);
});

test("a type filter finds every spelling of the type, however it is typed, a page at a time", async () => {
  const tenant = await newTenant(app);
  await tenant.addWebhook({ status: "PAUSED" });
  const types = ["invoice.paid", "Invoice.Paid", "invoice.paid_late", "INVOICE.PAID"];
  await tenant.api.post("/events/batch", { events: types.map((type) => ({ type, data: 1 })) });

  const { data } = await tenant.api.get("/deliveries?eventType=%20iNvoice.paid");
  expect(data.map(({ eventType }) => eventType)).toEqual(["INVOICE.PAID", "Invoice.Paid", "invoice.paid"]);
  const first = await tenant.api.get("/events?type=iNvoice.paid&limit=2");
  const second = await tenant.api.get(`/events?type=iNvoice.paid&limit=2&cursor=${first.nextCursor}`);
  expect([first, second]).toMatchObject([
    { data: [{ type: "INVOICE.PAID" }, { type: "Invoice.Paid" }] },
    { data: [{ type: "invoice.paid" }], nextCursor: null },
  ]);
});

test("events are found by their key and their time, in the caller's tenant alone", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const publish = ({ api }, idempotencyKey) => api.post("/events", { type: "job.done", data: 1, idempotencyKey });
  const [first, second] = [await publish(tenant, "a"), await publish(tenant, "b"), await publish(other, "a")];
  const found = async (query) => (await tenant.api.get(`/events?${query}`)).data.map(({ id }) => id);

  expect(await found("idempotencyKey=a")).toEqual([first.id]);
  expect(await found("from=2020-01-01&to=2999-01-01")).toEqual([second.id, first.id]);
  expect([await found("to=2020-01-01"), await found("from=2999-01-01")]).toEqual([[], []]);
});

test("`failedWith` finds a failure whatever came after it, once, a page at a time", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const { receiver } = await tenant.addWebhook({ retryPolicy: "CUSTOM", retryDelays: [] }, 503);
  await tenant.addWebhook({ status: "DISABLED", events: ["other"] });
  async function replay(id, answer, attempts) {
    receiver.answerWith(answer);
    await tenant.api.post(`/deliveries/${id}/replay`);
    await tenant.deliveryWhen(id, { attempts });
  }
  const ids = [await tenant.publish(), await tenant.publish(), await tenant.publish()];
  for (const id of ids) await tenant.deliveryWhen(id, { status: "FAILED" });
  await replay(ids[0], 503, 2);
  await replay(ids[1], 500, 2);
  await replay(ids[0], 200, 3);
  await tenant.publish({ type: "other" });
  const found = async (query, { api } = tenant) => (await api.get(`/deliveries?${query}`)).data.map(({ id }) => id);

  expect(await found("failedWith=HTTP_503")).toEqual(ids.toReversed());
  const { nextCursor } = await tenant.api.get("/deliveries?failedWith=http_503&limit=2");
  expect(await found(`failedWith=http_503&cursor=${nextCursor}`)).toEqual([ids[0]]);
  expect(await found("failedWith=http_503&status=SUCCESS")).toEqual([ids[0]]);
  expect(await found("error=http_503")).toEqual([ids[2]]);
  expect(await found("failedWith=http_503", other)).toEqual([]);
  await expect.poll(() => found("failedWith=endpoint_unavailable"), POLLING).toHaveLength(1);
});
