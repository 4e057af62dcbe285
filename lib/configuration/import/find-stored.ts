import { allProfiles } from "@/lib/configuration/profile-store/find-profiles";
import type { SigningSecret, StoredUrl, Tenant, Webhook } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Profile } from "@/lib/wire/profiles/profile";
import { tenantKey, webhookKey } from "./among-rows";
import type { RowFields } from "./parse-rows";

export type StoredWebhook = Webhook & { url: StoredUrl | null };

/** All that bears on some rows, read in a few statements. */
export interface Stored {
  /** By `tenantKey`. */
  tenants: Map<string, Tenant>;
  /** By `webhookKey`, with the tenant's id. */
  webhooks: Map<string, StoredWebhook>;
  /** The current ones, by the id of their webhook or else their tenant. */
  secrets: Map<string, SigningSecret>;
  profiles: Map<string, Profile>;
  /** The ids of the tenants that have revoked any value. */
  haveRevoked: Set<string>;
}

/** The id of each tenant that exists, by `tenantKey`. */
export async function findTenantIds(db: Transaction, rows: RowFields[]): Promise<Map<string, string>> {
  const found = await db.$queryRaw<{ name: string; id: string | null }[]>`
    select name, hookwright.tenant_named(name) as id from unnest(${[...new Set(rows.map(tenantKey))]}::text[]) as name`;
  return new Map(found.flatMap(({ name, id }) => (id ? [[name, id]] : [])));
}

export async function findStored(db: Transaction, rows: RowFields[]): Promise<Stored> {
  const ids = await findTenantIds(db, rows);
  const tenantId = { in: [...ids.values()] };
  const tenants = await db.tenant.findMany({ where: { id: tenantId } });
  const inTenants = rows.filter((row) => ids.has(tenantKey(row)));
  // `offset 0` makes it one probe for each row, however many webhooks its tenant has.
  const matches = await db.$queryRaw<{ id: string }[]>`
    select w.id
    from unnest(${inTenants.map((row) => ids.get(tenantKey(row)))}::uuid[], ${inTenants.map(({ code = "" }) => code.toLowerCase())}::text[])
      as given(tenant_id, code),
      lateral (
        select id from hookwright.tenant_webhook
        where tenant_id = given.tenant_id and lower(code collate "C") = given.code and deleted_at is null
        offset 0
      ) as w`;
  const webhookId = { in: matches.map(({ id }) => id) };
  const webhooks = await db.webhook.findMany({ where: { id: webhookId }, include: { url: true } });
  const secrets = [
    ...(await db.signingSecret.findMany({ where: { webhookId, expiresAt: null } })),
    ...(await db.signingSecret.findMany({ where: { tenantId, webhookId: null, eventTypeId: null, expiresAt: null } })),
  ];
  const revoked = await db.revokedSecret.groupBy({ by: ["tenantId"], where: { tenantId } });

  const byId = new Map(tenants.map((tenant) => [tenant.id, tenant]));
  return {
    tenants: new Map([...ids].map(([name, id]) => [name, byId.get(id) as Tenant])),
    webhooks: new Map(webhooks.map((webhook) => [webhookKey(webhook.tenantId, webhook.code), webhook])),
    secrets: new Map(secrets.map((secret) => [secret.webhookId ?? secret.tenantId, secret])),
    profiles: new Map((await allProfiles(db)).map((profile) => [profile.name, profile])),
    haveRevoked: new Set(revoked.map((row) => row.tenantId)),
  };
}
