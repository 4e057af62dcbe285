import { expect, onTestFinished, test } from "vitest";
import { upgradeDatabase } from "@/cli/upgrade-database";
import { Keyring } from "@/lib/foundation/encryption/keyring";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import { createOlderDatabase, queryOnce } from "@/testing/database";
import { startInstallation, useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newReceiver, newTenant } from "@/testing/tenant";

const app = useInstallation();
const PATH = "/services/T0Zq/xK93mZpQ7vLb?sig=a1%2Fb2";
const PARTS = /T0Zq|xK93mZpQ7vLb|a1(%2F|\/)b2/;

async function readEverything(client, paths: string[]) {
  return JSON.stringify(await Promise.all(paths.map((path) => client.get(path))));
}

test("a URL is whole with manage, its origin without, and nowhere in the database", async () => {
  const tenant = await newTenant(app);
  const { api } = tenant;
  const receiver = await newReceiver(({ url }, response) =>
    response
      .writeHead(302, { location: `/login?next=${encodeURIComponent(url)}` })
      .end(`Cannot POST ${url}: xK93mZpQ7vLb`),
  );
  const [first, second] = [receiver.url + PATH, `${receiver.url}/v2${PATH}`];
  const location = { in: "QUERY", name: "key" };
  const key = await api.post("/auth-configs", { name: "Key", type: "API_KEY", value: "s3cret-value", location });
  const webhook = await api.post("/webhooks", {
    url: first,
    authConfigIds: [key.id],
    retryPolicy: "CUSTOM",
    retryDelays: [],
  });
  const inbox = await api.post("/webhooks", { inbox: true, events: ["other"] });
  await api.post("/event-types", { name: "with.link", refreshUrl: first });
  const id = await tenant.publish();
  await tenant.deliveryWhen(id, { status: "FAILED" });
  await api.patch(`/webhooks/${webhook.id}`, { url: second });
  await api.post(`/deliveries/${id}/replay`);
  const toInbox = (await api.post("/events", { type: "other", data: 1, webhookCode: inbox.code })).deliveries[0].id;
  await tenant.deliveryWhen(toInbox, { status: "SUCCESS" });

  const { executions } = await tenant.deliveryWhen(id, { status: "FAILED", attempts: 2 });
  expect(executions.map(({ url }) => url)).toEqual([`${first}&key=[masked]`, `${second}&key=[masked]`]);
  expect(executions[0].responseBody).toBe(`Cannot POST ${PATH}&key=[masked]: xK93mZpQ7vLb`);
  const entries = (await api.get("/audit-log?action=webhook.")).data.map(({ details }) => details);
  expect(entries).toContainEqual({ url: first, profile: "standard" });
  expect(entries).toContainEqual({ url: second, fields: ["url"] });
  expect((await api.get("/event-types")).data.map(({ refreshUrl }) => refreshUrl)).toContain(first);
  expect((await api.get("/webhooks?search=XK93m")).data).toMatchObject([{ url: second }]);

  const readKey = await api.post("/api-keys", { scopes: ["read"] });
  for (const reader of [await tenant.signIn("VIEWER"), api.with({ authorization: `Bearer ${readKey.key}` })]) {
    const paths = ["/webhooks", `/deliveries/${id}`, `/deliveries/${toInbox}`, `/webhooks/${inbox.id}/inbox`];
    const seen = await readEverything(reader, [...paths, "/event-types", "/audit-log", "/secrets", "/notifications"]);
    expect(seen).not.toMatch(PARTS);
    expect(seen).not.toContain(inbox.url);
    expect((await reader.get(`/webhooks/${webhook.id}`)).url).toBe(receiver.url);
    expect((await reader.get(`/deliveries/${id}`)).executions[0]).toMatchObject({
      url: receiver.url,
      responseBody: "Cannot POST [masked]?[masked]&key=[masked]: [masked]",
    });
    expect((await reader.get("/webhooks?search=xK93m")).data).toEqual([]);
    expect((await reader.get("/webhooks?search=127.0.0")).data).toMatchObject([{ id: webhook.id }]);
  }
  expect(await storedText(app)).not.toMatch(PARTS);
});

test("URLs that the last release stored in clear are encrypted, and read exactly as before", async () => {
  const [database, receiver] = [await createOlderDatabase(), await newReceiver()];
  const secretKey = "the key that this database was first started with";
  const [tenantId, webhookId, eventId, deliveryId] = [newId(), newId(), newId(), newId()];
  const [old, current] = [`https://old.example.com${PATH}`, receiver.url + PATH];
  const echo = { responseHeaders: { location: PATH, b: "2", a: "1" }, responseBody: `No route ${PATH}` };
  await queryOnce(
    database.url,
    `set search_path = hookwright;
     insert into installation (key_id) values ('${new Keyring(secretKey).keyId}');
     insert into tenant values ('${tenantId}', 'acme', 'Acme', 'Acme', 'standard', '1');
     insert into tenant_webhook (id, tenant_id, url, code, events, description, profile, brand, status, header_names,
       timeout_seconds, retry_policy, retry_delays, max_body_bytes, store_response, max_concurrency, ordered)
     values ('${webhookId}', '${tenantId}', '${current}', 'a', '{*}', '', 'partner', 'Acme', 'ENABLED', '{}', 15, 'STANDARD',
       '{}', 1000, true, 1, false);
     insert into webhook_lane (webhook_id) values ('${webhookId}');
     insert into event_type (id, tenant_id, name, refresh_url) values ('${newId()}', '${tenantId}', 'a.b', '${old}');
     insert into audit_entry (id, tenant_id, actor_type, actor_name, action, details) values
       ('${newId()}', '${tenantId}', 'user', 'a', 'webhook.created', '{"url": "${old}", "profile": "partner"}'),
       ('${newId()}', '${tenantId}', 'user', 'a', 'webhook.created', '{"url": null}'),
       ('${newId()}', '${tenantId}', 'user', 'a', 'event_type.created', '{"refreshUrl": "${old}"}');
     insert into webhook_event values ('${eventId}', '${tenantId}', 'a', '1', null, null, null, '1', now(), now());
     insert into webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, status, attempts, next_attempt_at,
       finished_at, created_at)
     values ('${deliveryId}', '${tenantId}', '${webhookId}', '${eventId}', 'a', 3, 2, null, now(), now());
     insert into webhook_execution (id, delivery_id, attempt, url, response_headers, response_body, duration_ms, started_at)
     values ('${newId()}', '${deliveryId}', 1, '${old}&key=[masked]', '${JSON.stringify(echo.responseHeaders)}',
         '${echo.responseBody}', 1, now()),
       ('${newId()}', '${deliveryId}', 2, '${current}', null, null, 1, now())`,
  );

  const withOtherKey = upgradeDatabase({
    databaseUrl: database.url,
    secretKey: "another key, which mustn't encrypt anything",
  });
  await expect(withOtherKey).rejects.toThrow(/doesn't match this database/);
  expect(await queryOnce(database.url, "select from hookwright.schema_migration")).toHaveLength(8);
  await upgradeDatabase({ databaseUrl: database.url, secretKey });

  const upgraded = await startInstallation({ database, settings: { secretKey } });
  onTestFinished(upgraded.stop);
  expect(await storedText(upgraded)).not.toMatch(PARTS);
  const api = upgraded.platform.with({ "hookwright-tenant": "acme" });
  const delivery = `/deliveries/${publicId("delivery", deliveryId)}`;
  expect((await api.get("/webhooks")).data).toMatchObject([{ url: current }]);
  expect((await api.get("/event-types")).data).toMatchObject([{ refreshUrl: old }]);
  expect((await api.get("/audit-log")).data.map(({ details }) => details)).toEqual([
    { refreshUrl: old },
    { url: null },
    { url: old, profile: "partner" },
  ]);
  expect((await api.get(delivery)).executions).toMatchObject([
    { url: `${old}&key=[masked]`, ...echo },
    { url: current },
  ]);

  const { key } = await api.post("/api-keys", { scopes: ["read"] });
  const paths = ["/webhooks", "/event-types", "/audit-log", delivery];
  expect(await readEverything(api.with({ authorization: `Bearer ${key}` }), paths)).not.toMatch(PARTS);
  await api.post(`${delivery}/replay`);
  expect((await receiver.waitFor(1))[0].url).toBe(PATH);
});
