import { expect, onTestFinished, test } from "vitest";
import { upgradeDatabase } from "@/cli/upgrade-database";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import { createOlderDatabase, queryOnce } from "@/testing/database";
import { startInstallation } from "@/testing/installation";
import { newReceiver, POLLING } from "@/testing/tenant";

test("the last release's deliveries and replays go on, one that it cut short says so, and its failures are found", async () => {
  const [database, receiver] = [await createOlderDatabase(), await newReceiver()];
  const secretKey = "the key that this database was first started with";
  const [tenant, webhook, event, cutShort, running] = Array.from({ length: 5 }, () => newId());
  const [delivery, delivered, pending, retrying] = [1, 2, 3, 4].map((n) => `${event.slice(0, -1)}${n}`);
  await queryOnce(
    database.url,
    `set search_path = hookwright;
     insert into tenant values ('${tenant}', 'acme', 'Acme', 'Acme', 'standard', '1');
     insert into tenant_webhook (id, tenant_id, url, code, events, description, profile, brand, status, header_names,
       timeout_seconds, retry_policy, retry_delays, max_body_bytes, store_response, max_concurrency, ordered)
     values ('${webhook}', '${tenant}', '${receiver.url}', 'a', '{*}', '', 'partner', 'Acme', 'ENABLED', '{}', 15, 'STANDARD',
       '{}', 1000, true, 1, false);
     insert into webhook_lane (webhook_id) values ('${webhook}');
     insert into webhook_event values ('${event}', '${tenant}', 'a', '1', null, null, null, '1', now(), now());
     insert into webhook_delivery (id, tenant_id, webhook_id, event_id, event_type, status, attempts, next_attempt_at,
       finished_at, created_at)
     values ('${delivery}', '${tenant}', '${webhook}', '${event}', 'a', 3, 1, null, now(), now()),
       ('${delivered}', '${tenant}', '${webhook}', '${event}', 'a', 2, 1, null, now(), now()),
       ('${pending}', '${tenant}', '${webhook}', '${event}', 'a', 0, 0, now(), null, now()),
       ('${retrying}', '${tenant}', '${webhook}', '${event}', 'a', 4, 2, now(), null, now());
     insert into webhook_execution (id, delivery_id, attempt, url, request_headers, error, duration_ms, started_at)
     values ('${newId()}', '${delivery}', 1, '${receiver.url}', '{"Accept":"*/*"}', 'http_503', 1, now());
     insert into bulk_replay (id, tenant_id, filter, status, total, replayed)
     values ('${cutShort}', '${tenant}', '{}', 'COMPLETED', 130, 100), ('${running}', '${tenant}', '{}', 'RUNNING', 1, 0);
     insert into bulk_replay_cursor values ('${running}', '${webhook}', '${tenant}')`,
  );
  await upgradeDatabase({ databaseUrl: database.url, secretKey });
  const upgraded = await startInstallation({ database, settings: { secretKey } });
  onTestFinished(upgraded.stop);
  const api = upgraded.platform.with({ "hookwright-tenant": "acme" });

  await expect
    .poll(async () => (await api.get("/replays")).data, POLLING)
    .toMatchObject([{ status: "COMPLETED", replayed: 1 }, { status: "INCOMPLETE" }]);
  expect((await api.get("/deliveries?failedWith=http_503")).data).toMatchObject([
    { id: publicId("delivery", delivery), status: "SUCCESS" },
  ]);
  const { executions } = await api.get(`/deliveries/${publicId("delivery", delivery)}`);
  expect(executions).toMatchObject([{ requestHeaders: { Accept: "*/*" } }, { statusCode: 200 }]);
  await expect
    .poll(async () => (await api.get("/deliveries?status=SUCCESS")).data.map(({ attempts }) => attempts), POLLING)
    .toEqual([3, 1, 1, 2]);
  expect((await api.get(`/events/${publicId("event", event)}`)).deliveries).toHaveLength(4);
});
