import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

test("when the database stalls, a flood gets 503 with Retry-After, and what was let in is stored", async () => {
  const [flooding, quiet] = await Promise.all([newTenant(app), newTenant(app)]);
  await app.sql(`create function stall() returns trigger language plpgsql as
    $$ begin while exists (select from hookwright.rate_limit where key = 'stall') loop perform pg_sleep(0.05); end loop; return null; end $$;
    create trigger stall before insert on hookwright.webhook_event for each statement execute function stall();
    insert into hookwright.rate_limit (key) values ('stall')`);

  const body = JSON.stringify({ type: "a", data: "x".repeat(4 * 1024 * 1024) });
  const flood = Array.from({ length: 20 }, () => flooding.api.request("POST", "/events", body));
  const first = await Promise.race(flood);
  const bystander = quiet.api.request("POST", "/events", { type: "a", data: 1 });
  await app.sql("delete from hookwright.rate_limit where key = 'stall'");

  expect([first.status, first.headers.get("retry-after"), first.body.error.code]).toEqual([503, "1", "overloaded"]);
  expect((await bystander).status).toBe(202);
  const accepted = (await Promise.all(flood)).filter(({ status }) => status === 202);
  expect(accepted.length).toBeGreaterThanOrEqual(16);
  expect((await flooding.api.get("/events")).data).toHaveLength(accepted.length);
});

test("one tenant's batches can't take every connection", async () => {
  const [flooding, quiet] = await Promise.all([newTenant(app), newTenant(app)]);
  const holder = new pg.Client(app.settings.databaseUrl);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query(`create function hold() returns trigger language plpgsql set lock_timeout = 0 as
    $$ begin perform pg_advisory_xact_lock_shared(7); return new; end $$;
    create trigger hold before insert on hookwright.webhook_event for each row when (new.type = 'held') execute function hold();
    select pg_advisory_lock(7)`);
  const batch = ({ api }, type) => api.request("POST", "/events/batch", { events: [{ type, data: 1 }] });

  const flood = Array.from({ length: 20 }, () => batch(flooding, "held"));
  expect((await Promise.race(flood)).body.error.code).toBe("overloaded");
  const others = [
    await batch(quiet, "free"),
    await quiet.api.request("GET", "/webhooks"),
    await app.anonymous.request("GET", "/health"),
  ];
  expect(others.map(({ status }) => status)).toEqual([202, 200, 200]);

  await holder.query("select pg_advisory_unlock(7)");
  const accepted = (await Promise.all(flood)).filter(({ status }) => status === 202);
  expect(accepted.length).toBeGreaterThanOrEqual(4);
  expect((await flooding.api.get("/events")).data).toHaveLength(accepted.length);
});
