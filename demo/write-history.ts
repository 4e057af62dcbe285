import { randomInt } from "node:crypto";
import type { Pool } from "pg";
import { readSendingConfigs, type SendingConfig } from "@/lib/delivery/sending/sending-config";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newIdAt } from "@/lib/foundation/ids/ulid";
import type { DemoTenant } from "./configure-tenant";
import { DAY_MS, HOUR_MS } from "./made-up-receivers";
import { playDelivery, type Row } from "./play-delivery";
import { tagsOf, type DemoEventType, type DemoWebhook } from "./scenario";

const DAYS = 7;
const FIRST_SERIAL = 10_000;

/** At random, busiest in the local afternoon and quieter at weekends. */
function eventTimes(perHour: number, now: number): Date[] {
  const times: Date[] = [];
  const gap = (): number => (-Math.log(1 - Math.random()) * HOUR_MS) / (perHour * 1.5);
  for (let time = now - DAYS * DAY_MS; time < now; time += gap()) {
    const date = new Date(time);
    const daily = 0.7 + 0.3 * Math.cos(((date.getHours() - 14) / 24) * 2 * Math.PI);
    if (Math.random() < daily * (date.getDay() % 6 === 0 ? 0.6 : 1)) times.push(date);
  }
  return times;
}

async function subscribersByType({ ctx, scenario, apiKeyId }: DemoTenant): Promise<Map<string, SendingConfig[]>> {
  const subscribers = new Map<string, SendingConfig[]>();
  for (const { name } of scenario.eventTypes) {
    const { rows } = await ctx.pool.query<{ id: string }>(
      "select webhook_id as id from hookwright.subscribers($1, hookwright.patterns_of($2), $3)",
      [ctx.tenant.id, name, apiKeyId],
    );
    subscribers.set(
      name,
      await readSendingConfigs(
        ctx,
        rows.map(({ id }) => id),
      ),
    );
  }
  return subscribers;
}

async function insert(pool: Pool, table: string, rows: Row[]): Promise<void> {
  const columns = Object.keys(rows[0] ?? {}).join(", ");
  await pool.query(
    `insert into hookwright.${table} (${columns}) select ${columns} from json_populate_recordset(null::hookwright.${table}, $1)`,
    [JSON.stringify(rows)],
  );
}

/** Inserts the tenant's last week: events, deliveries and executions. */
export async function writeHistory(tenant: DemoTenant, now: number): Promise<void> {
  const { ctx, scenario, apiKeyId, webhooks } = tenant;
  const { id: tenantId, apiVersion } = ctx.tenant;
  const subscribers = await subscribersByType(tenant);
  const lots = scenario.eventTypes.flatMap((type) => Array<DemoEventType>(type.weight).fill(type));
  const [events, deliveries, executions]: [Row[], Row[], Row[]] = [[], [], []];

  for (const [index, occurredAt] of eventTimes(scenario.eventsPerHour, now).entries()) {
    const id = newIdAt(occurredAt);
    const serial = FIRST_SERIAL + index;
    const { name: type, data: dataOf } = lots[randomInt(lots.length)] as DemoEventType;
    const data = Buffer.from(JSON.stringify(dataOf(serial)));
    events.push({
      id,
      tenant_id: tenantId,
      type,
      data: `\\x${data.toString("hex")}`,
      idempotency_key: `${type}:${serial}`,
      tags: tagsOf(dataOf(serial)),
      api_key_id: apiKeyId,
      api_version: apiVersion,
      occurred_at: occurredAt,
      created_at: occurredAt,
    });
    const event = { id: publicId("event", id), type, apiVersion, occurredAt, data };
    for (const config of subscribers.get(type) ?? []) {
      const played = playDelivery(config, webhooks.get(config.id) as DemoWebhook, id, event, now);
      deliveries.push({ ...played.delivery, tenant_id: tenantId, event_id: id, event_type: type });
      executions.push(...played.executions);
    }
  }
  await insert(ctx.pool, "webhook_event", events);
  await insert(ctx.pool, "webhook_delivery", deliveries);
  await insert(ctx.pool, "webhook_execution", executions);
}
