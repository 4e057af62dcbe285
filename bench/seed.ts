import { randomBytes } from "node:crypto";
import { SCOPES } from "@/lib/accounts/access/permissions";
import { issueKey } from "@/lib/accounts/api-keys/change-api-keys";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { newSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import { createTenant } from "@/lib/configuration/setup/create-tenant";
import { DEFAULT_BODY_BYTES, DEFAULT_CONCURRENCY } from "@/lib/configuration/webhooks/webhook-schemas";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import { sealUrl } from "@/lib/foundation/encryption/stored-urls";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import { storeEvents } from "@/lib/publishing/events/store-events";
import type { Services } from "@/lib/runtime/services";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { createApiClient } from "@/testing/api-client";

export interface SeededTenant {
  id: string;
  key: string;
  webhookIds: string[];
}

/** JSON of about this size that doesn't compress. */
export function payload(bytes = 1024, members: object = {}): string {
  return JSON.stringify({
    ...members,
    text: randomBytes((bytes * 3) / 4)
      .toString("base64url")
      .slice(0, bytes - 11),
  });
}

/** A tenant with `standard` webhooks at their defaults. The nth subscribes to `to.n` and to `to.all`. */
export async function seedTenant(
  { db, keyring }: Services,
  url: string,
  count: number,
  fieldsOf: (index: number) => Partial<Prisma.WebhookCreateManyInput> = () => ({}),
): Promise<SeededTenant> {
  const slug = `tenant-${randomBytes(4).toString("hex")}`;
  const tenant = await db.$transaction((tx) => createTenant(tx, { ...COMMAND_LINE, keyring }, { slug }));
  const tenantId = tenant.id;
  const webhookIds = Array.from({ length: count }, newId);
  const urls = webhookIds.map((_, index) => sealUrl(keyring, tenantId, `${url}/${index}`));
  await db.storedUrl.createMany({ data: urls });
  await db.webhook.createMany({
    data: webhookIds.map((id, index) => ({
      id,
      tenantId,
      code: `hook-${index}`,
      description: "",
      urlId: urls[index]?.id,
      events: [`to.${index}`, "to.all"],
      profile: "standard",
      brand: tenant.brand,
      status: "ENABLED",
      headerNames: [],
      timeoutSeconds: 15,
      retryPolicy: "STANDARD",
      retryDelays: [],
      maxBodyBytes: DEFAULT_BODY_BYTES,
      storeResponse: true,
      maxConcurrency: DEFAULT_CONCURRENCY,
      ordered: false,
      ...fieldsOf(index),
    })),
  });
  await db.lane.createMany({ data: webhookIds.map((webhookId) => ({ webhookId })) });
  await db.signingSecret.createMany({
    data: webhookIds.map(
      (webhookId) => newSigningSecret(keyring, secretOwner(tenantId, { webhookId }), PROFILES.standard).row,
    ),
  });
  const { key } = await issueKey(db, { ...COMMAND_LINE, tenant }, "Benchmark", SCOPES);
  return { id: tenantId, key, webhookIds };
}

export const SMALL_TRANSFORM = "function transform({ type, data }) { return { body: { kind: type, payload: data } }; }";

/** Edits each of the tenant's webhooks, by the API. */
export async function updateAll(webUrl: string, { key, webhookIds }: SeededTenant, fields: object): Promise<void> {
  const api = createApiClient(webUrl, { authorization: `Bearer ${key}` });
  for (const id of webhookIds) await api.patch(`/webhooks/${publicId("webhook", id)}`, fields);
}

/** Two at a time, since one backend leaves a core idle. */
export async function inChunks(
  total: number,
  size: number,
  store: (from: number, length: number) => Promise<unknown>,
): Promise<void> {
  async function everyOther(first: number): Promise<void> {
    for (let from = first; from < total; from += 2 * size) await store(from, Math.min(size, total - from));
  }
  await Promise.all([everyOther(0), everyOther(size)]);
}

const DELIVERIES_AT_ONCE = 5000;

/** Stores events by the statement that publishing uses: each to one webhook in turn or, with `toAll`, to every one. */
export async function seedBacklog(
  { pool }: Services,
  { id: tenantId, webhookIds }: SeededTenant,
  deliveries: number,
  { toAll = false, bytes = 1024 } = {},
): Promise<void> {
  const fanOut = toAll ? webhookIds.length : 1;
  const atOnce = Math.ceil(DELIVERIES_AT_ONCE / fanOut / (bytes > 1024 ? 10 : 1));
  await inChunks(deliveries / fanOut, atOnce, (stored, length) => {
    const events = Array.from({ length }, (_, index) => ({
      tenantId,
      type: "to.all",
      apiVersion: "1",
      data: Buffer.from(payload(bytes)),
      onlyWebhookId: toAll ? null : webhookIds[(stored + index) % webhookIds.length],
    }));
    return storeEvents(pool, events);
  });
}

/** Makes the rollups of a history that was inserted by SQL, with one attempt for each finished delivery. */
export async function rollUp({ pool }: Services): Promise<void> {
  await pool.query(`
    insert into hookwright.attempt_rollup
    select tenant_id, date_trunc('hour', created_at), event_type, coalesce(last_error, ''), count(*),
      count(last_error), sum(last_duration_ms), max(last_duration_ms)
    from hookwright.webhook_delivery_finished
    group by 1, 2, 3, 4`);
}

/** Does now what PostgreSQL would do by itself soon after a bulk load, so that it doesn't happen mid-measurement. */
export async function settle({ pool }: Services): Promise<void> {
  for (const table of [
    "webhook_event",
    "webhook_delivery",
    "tenant_webhook",
    "stored_url",
    "webhook_lane",
    "signing_secret",
    "tenant",
    "tenant_summary",
    "tenant_term",
    "event_tag",
    "attempt_rollup",
    "installation_rollup",
  ]) {
    await pool.query(`vacuum analyze hookwright.${table}`);
  }
  await pool.query("checkpoint");
}

export function wakeAll({ wakeLanes }: Services, { webhookIds }: SeededTenant): Promise<void> {
  return wakeLanes(webhookIds);
}
