import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation();

const find = async ({ api }, q) => (await api.get(`/search?q=${encodeURIComponent(q)}`)).data;

test("search finds any id as it was pasted, an idempotency key or a code, in the caller's tenant alone", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const webhook = await tenant.api.post("/webhooks", { inbox: true, code: "Billing" });
  const delivery = await tenant.deliveryWhen(await tenant.publish({ idempotencyKey: "job-7" }), { status: "SUCCESS" });

  const executionId = delivery.executions[0].id;
  const expected = [
    [` "${delivery.id.toLowerCase()}",\n`, { kind: "delivery", id: delivery.id }],
    [executionId, { kind: "execution", id: executionId, deliveryId: delivery.id }],
    [delivery.eventId, { kind: "event", id: delivery.eventId }],
    ["job-7", { kind: "event", id: delivery.eventId }],
    ["bill", { kind: "webhook", id: webhook.id }],
  ];
  for (const [q, result] of expected)
    expect([await find(tenant, q), await find(other, q)]).toMatchObject([[result], []]);
  expect((await tenant.api.request("GET", "/search?q=x%00y")).body.error.fields).toHaveProperty("q");
});

test("search finds the ids in the tenant's other lists, and an invitation only for those who may list them", async () => {
  const [tenant, other] = await Promise.all([newTenant(app), newTenant(app)]);
  const [owner, viewer, outsider] = [
    { api: await tenant.signIn("OWNER") },
    { api: await tenant.signIn("VIEWER") },
    { api: await other.signIn("OWNER") },
  ];
  const { api } = owner;
  await api.post("/webhooks", { inbox: true, code: "billing" });
  await api.post("/auth-configs", { name: "Gateway", type: "BASIC", username: "a", password: "b" });
  const type = await api.post("/event-types", { name: "job.done" });
  const replay = await api.post("/replays", {});
  const invitation = await api.post("/members", { email: "new@example.com", role: "ADMIN" });
  const [[member], [entry], secrets] = await Promise.all(
    ["/members", "/audit-log", "/secrets"].map(async (path) => (await api.get(path)).data),
  );
  expect(secrets.map(({ name }) => name).sort()).toEqual(["Automation secret", "Gateway", "billing"]);

  for (const result of [
    { kind: "eventType", id: type.id, label: "job.done" },
    { kind: "replay", id: replay.id, label: "Bulk replay" },
    { kind: "invitation", id: invitation.id, label: "new@example.com" },
    { kind: "member", id: member.id, label: member.email },
    { kind: "auditEntry", id: entry.id, label: entry.action },
    ...secrets.map(({ id, name }) => ({ kind: "secret", id, label: name })),
  ])
    expect([await find(owner, result.id), await find(outsider, result.id)]).toEqual([[result], []]);
  expect(await find(viewer, invitation.id)).toEqual([]);
});

test("search finds a deleted webhook, marked, after the one that has its code now", async () => {
  const tenant = await newTenant(app);
  const old = await tenant.api.post("/webhooks", { inbox: true, code: "billing" });
  await tenant.api.delete(`/webhooks/${old.id}`);
  const { id } = await tenant.api.post("/webhooks", { inbox: true, code: "billing" });

  const deleted = { kind: "webhook", id: old.id, label: "billing (deleted)", deleted: true };
  expect(await find(tenant, "bill")).toEqual([{ kind: "webhook", id, label: "billing" }, deleted]);
  expect(await find(tenant, old.id)).toEqual([deleted]);
});

test("search finds events by key, then by tag, then by text, each once", async () => {
  const tenant = await newTenant(app);
  const fields = [{ idempotencyKey: "1042" }, { tags: ["1042"], data: 1042 }, { data: { order: "A-1042" } }, {}];
  const { events } = await tenant.api.post("/events/batch", {
    events: fields.map((own) => ({ type: "a", data: 1, ...own })),
  });
  expect(await find(tenant, "1042")).toMatchObject(
    ["idempotencyKey", "tag", "text"].map((foundBy, index) => ({ kind: "event", id: events[index].id, foundBy })),
  );
});
