import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { purgeLeftovers } from "@/lib/delivery/retention/purge-leftovers";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newTenant, POLLING } from "@/testing/tenant";
import { storesReplies } from "./idempotency";
import { ROUTES } from "./route-table";

const app = useInstallation({ workers: 0 });

const keyed = (api, key = "first-try") => api.with({ "idempotency-key": key });
const addInbox = (api, fields = {}) => api.request("POST", "/webhooks", { inbox: true, ...fields });
const countWebhooks = async (api) => (await api.get("/webhooks")).data.length;

test("a repeat gets the first reply and does nothing", async () => {
  const tenant = await newTenant(app);
  const owner = await tenant.signIn("OWNER");
  const { id } = await tenant.api.post("/webhooks", { inbox: true });
  const changes = [
    ["POST", "/webhooks", { inbox: true }],
    ["POST", "/api-keys", { name: "CI" }],
    ["POST", "/sources", { adapter: "twilio", credentials: { authToken: "0123456789abcdef0123456789abcdef" } }],
    ["POST", "/members", { email: "ada@example.com", role: "VIEWER" }],
    ["POST", "/replays", { status: "FAILED" }],
    ["POST", `/webhooks/${id}/rotate-secret`, {}],
    ["PATCH", `/webhooks/${id}`, { description: "Billing" }],
    ["DELETE", `/webhooks/${id}`],
  ] as const;
  for (const [index, [method, path, body]] of changes.entries()) {
    const send = () => keyed(owner, `key-${index}`).request(method, path, body);
    const first = await send();
    expect(first.status, first.text).toBeLessThan(300);
    expect(first.headers.get("idempotent-replayed")).toBeNull();
    const audited = await owner.get("/audit-log");

    const again = await send();
    expect([again.status, again.text]).toEqual([first.status, first.text]);
    expect(again.headers.get("idempotent-replayed")).toBe("true");
    expect(await owner.get("/audit-log")).toEqual(audited);
  }
});

test("repeats that arrive while the first is running wait for its reply", async () => {
  const { api } = await newTenant(app);
  const blocker = new pg.Client(app.settings.databaseUrl);
  await blocker.connect();
  onTestFinished(() => blocker.end());
  await blocker.query("begin; lock hookwright.tenant_webhook");
  const replies = Promise.all(Array.from({ length: 8 }, () => addInbox(keyed(api))));
  await expect.poll(() => app.sql("select from pg_locks where not granted"), POLLING).not.toHaveLength(0);
  await blocker.query("rollback");

  expect(new Set((await replies).map(({ status, text }) => `${status} ${text}`)).size).toBe(1);
  expect(await countWebhooks(api)).toBe(1);
});

test("a key stands for one request, and a refusal doesn't use it up", async () => {
  const { api } = await newTenant(app);
  expect((await addInbox(keyed(api), { timeoutSeconds: 0 })).status).toBe(422);
  expect((await addInbox(keyed(api))).status).toBe(201);
  for (const { status, body } of [
    await addInbox(keyed(api), { description: "Another" }),
    await keyed(api).request("POST", "/api-keys", { inbox: true }),
  ])
    expect([status, body.error.code]).toEqual([409, "idempotency_conflict"]);
  expect((await addInbox(keyed(api, "k".repeat(256)))).body.error.fields).toHaveProperty("Idempotency-Key");
  expect(await countWebhooks(api)).toBe(1);
});

test("keys that differ in one Latin-1 letter are two keys", async () => {
  const { api } = await newTenant(app);
  for (const key of ["café-1", "cafè-1"]) await addInbox(keyed(api, key));
  expect(await countWebhooks(api)).toBe(2);
});

test("a key belongs to one caller in one tenant, and expires", async () => {
  const [one, other] = [await newTenant(app), await newTenant(app)];
  const platformIn = ({ slug }) => app.platform.with({ "hookwright-tenant": slug });
  for (const api of [one.api, await one.signIn("ADMIN"), platformIn(one), platformIn(other)])
    await addInbox(keyed(api));
  expect([await countWebhooks(one.api), await countWebhooks(other.api)]).toEqual([3, 1]);

  for (const [hours, count] of [
    [23, 3],
    [2, 4],
  ]) {
    await app.sql("update hookwright.idempotent_request set expires_at = expires_at - $1::interval", `${hours} hours`);
    await purgeLeftovers(app.services);
    await addInbox(keyed(one.api));
    expect(await countWebhooks(one.api)).toBe(count);
  }
});

test("somebody who has lost the right gets no reply again", async () => {
  const admin = await (await newTenant(app)).signIn("ADMIN");
  await addInbox(keyed(admin));
  await app.services.db.member.updateMany({ where: { userId: admin.userId }, data: { role: "VIEWER" } });
  expect((await addInbox(keyed(admin))).status).toBe(403);
});

test("the database and the installation's key together don't open a reply", async () => {
  const { api } = await newTenant(app);
  await app.services.db.idempotentRequest.deleteMany();
  const { key } = await keyed(api, "only-the-client-has-this").post("/api-keys", {});
  const stored = await storedText(app);
  expect(stored).not.toContain(key);
  expect(stored).not.toContain("only-the-client-has-this");
  const { id, sealedReply } = await app.services.db.idempotentRequest.findFirstOrThrow();
  const opened = app.services.keyring.open(`idempotent_request:${id}`, sealedReply);
  expect(opened + Buffer.from(opened, "base64").toString("latin1")).not.toContain(key);
});

test("a request that was interrupted isn't done again on a guess", async () => {
  const { api } = await newTenant(app);
  await addInbox(keyed(api));
  await app.sql("update hookwright.idempotent_request set sealed_reply = null, reply_due_at = now() - interval '1 s'");
  const { status, body } = await addInbox(keyed(api));
  expect([status, body.error.code]).toEqual([409, "outcome_unknown"]);
  expect(await countWebhooks(api)).toBe(1);
});

test("a reveal is never answered from the store", async () => {
  const owner = await (await newTenant(app)).signIn("OWNER");
  const { id } = await owner.post("/webhooks", { inbox: true });
  const reveal = () => keyed(owner).post(`/webhooks/${id}/reveal-secret`);
  const before = await reveal();
  await owner.post(`/webhooks/${id}/rotate-secret`, {});
  expect(await reveal()).not.toEqual(before);
  expect(ROUTES.filter((route) => storesReplies(route) && (route.access === "reveal" || route.file))).toEqual([]);
});
