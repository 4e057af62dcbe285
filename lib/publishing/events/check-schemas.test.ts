import { expect, onTestFinished, test } from "vitest";
import { startInstallation, useInstallation } from "@/testing/installation";
import { newSource, post, signedBy } from "@/testing/providers";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

function enforce(installation, name, amount) {
  const eventTypes = [{ name, enforceSchema: true, schema: { type: "object", properties: { amount } } }];
  return installation.platform.put("/platform/event-types", { eventTypes });
}

test("a schema holds from the very next publish, though another process took it", async () => {
  const database = { url: app.settings.databaseUrl, drop: async () => {} };
  const elsewhere = await startInstallation({ workers: 0, database, settings: { secretKey: app.settings.secretKey } });
  onTestFinished(elsewhere.stop);
  const { api } = await newTenant(app);
  const paid = (amount, idempotencyKey?) => ({ type: "Invoice.Paid", data: { amount }, idempotencyKey });
  async function send(path, body) {
    const reply = await api.request("POST", path, body);
    return [reply.status, ...Object.keys(reply.body.error?.fields ?? {})];
  }

  expect(await send("/events", paid("12", "early"))).toEqual([202]);
  await enforce(elsewhere, "invoice.paid", { type: "integer" });
  expect(await send("/events", paid("12"))).toEqual([422, "data.amount"]);
  expect(await send("/events", paid("12", "early"))).toEqual([200]);
  await enforce(elsewhere, "invoice.paid", { type: "integer", minimum: 10 });
  expect(await send("/events/batch", { events: [paid(12), paid(9)] })).toEqual([422, "events.1.data.amount"]);
  await enforce(elsewhere, "invoice.paid", {});
  expect(await send("/events", paid(9))).toEqual([202]);
  expect((await api.get("/events")).data).toHaveLength(2);
});

test("only what is stored unchecked, of a type that enforces a schema, is left for the worker to check", async () => {
  const { tenant, url } = await newSource(app, { adapter: "stripe", credentials: { signingSecret: "whsec_a" } });
  await enforce(app, "stripe.paid", { type: "integer" });
  for (const type of ["paid", "free"]) {
    await tenant.publish({ type: `stripe.${type}` });
    await app.sql("select hookwright.publish($1, $2, '1')", tenant.slug, `Stripe.${type}`);
    await post(signedBy.stripe(url, `{"id":"evt_${type}","type":"${type}"}`, "whsec_a"));
  }
  const marks = await app.sql(
    "select needs_schema_check as mark from hookwright.webhook_event where tenant_id = $1 order by id",
    storedId("tenant", tenant.id),
  );
  expect(marks.map(({ mark }) => mark)).toEqual([null, true, true, null, null, null]);
});
