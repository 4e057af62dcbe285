import type { PlatformKeyActor, TenantKeyActor } from "@/lib/accounts/access/context";
import { TENANT_COLUMNS } from "@/lib/accounts/access/find-tenant";
import type { Permission } from "@/lib/accounts/access/permissions";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { AppError } from "@/lib/foundation/errors";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

const MAX_REMEMBERED = 10_000;

export const KEY_REFUSED = new AppError("unauthenticated", "This API key doesn't exist or was revoked.");

/** A key, and the tenant that its request names. */
export interface KeyClaim {
  key: string;
  tenantName: string | undefined;
}

type KeyActor = TenantKeyActor | PlatformKeyActor;
type Row = {
  n: number;
  keyId: string;
  keyName: string;
  isPlatformKey: boolean;
  permissions: Permission[];
  tenantName: string | null;
} & (Tenant | { id: null });

/** The live ones of the keys $1, numbered from 1. Each has its own tenant's columns, or else those of the one in $2. */
const selectLiveKeys = statement<[keyHashes: Buffer[], tenantNames: (string | undefined)[]], Row>(
  "select-live-keys",
  `select given.n::int, k.id as "keyId", k.name as "keyName", k.tenant_id is null as "isPlatformKey",
     k.scopes || k.areas as permissions, case when t.id = named.id then given.name end as "tenantName", ${TENANT_COLUMNS}
   from unnest($1::bytea[], $2::text[]) with ordinality as given(key_hash, name, n)
   join hookwright.api_key k on k.key_hash = given.key_hash and k.revoked_at is null
   cross join lateral (select hookwright.tenant_named(given.name) as id offset 0) as named
   left join lateral (select * from hookwright.tenant where id = coalesce(k.tenant_id, named.id) offset 0) as t on true
   where t.status is distinct from 'ERASING'`,
);

function actorOf({ n, keyId, keyName, isPlatformKey, permissions, tenantName, ...tenant }: Row): KeyActor {
  const key = { keyId, name: keyName, tenantName: tenantName ?? undefined };
  if (!isPlatformKey) return { kind: "tenant-key", ...key, permissions, tenant: tenant as Tenant };
  return { kind: "platform-key", ...key, tenant: tenant.id === null ? undefined : tenant };
}

const keys = perProcess(({ hotPool }) => ({
  lookUp: createBatcher(
    async (claims: KeyClaim[]) => {
      const hashes = claims.map(({ key }) => hashToken(key));
      const names = claims.map(({ tenantName }) => tenantName);
      const rows = new Map((await selectLiveKeys(hotPool, hashes, names)).map((row) => [row.n, row]));
      return claims.map((_, index) => rows.get(index + 1));
    },
    { capacity: 1000, refusesWhenStalled: true },
  ),
  remembered: new Map<string, KeyActor>(),
}));

/** No header holds a line break. */
function nameOf({ key, tenantName = "" }: KeyClaim): string {
  return `${key}\n${tenantName}`;
}

/** Reads the key afresh, so revoking holds at once. Batching is what makes that cheap. */
export async function authenticateKey(services: Services, claim: KeyClaim): Promise<KeyActor> {
  const { lookUp, remembered } = keys(services);
  const row = await lookUp(claim);
  const actor = row && actorOf(row);
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (actor?.tenant) remembered.set(nameOf(claim), actor);
  else remembered.delete(nameOf(claim));
  if (!actor) throw KEY_REFUSED;
  return actor;
}

/**
 * What `authenticateKey` last found. A key's tenant and permissions never change. But the key may have been revoked
 * since, and the tenant changed or deleted, which its `version` shows.
 */
export function recallKey(services: Services, claim: KeyClaim): KeyActor | undefined {
  return keys(services).remembered.get(nameOf(claim));
}
