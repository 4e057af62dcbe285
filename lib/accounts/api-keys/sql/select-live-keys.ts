import type { Permission } from "@/lib/accounts/access/permissions";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";

type Row = { keyHash: string; keyId: string; keyName: string; permissions: Permission[] } & (Tenant | { id: null });

/** Keys by the hex of their hashes, each with its tenant's columns. */
export const selectLiveKeys = statement<[keyHashes: Buffer[]], Row>(
  "select-live-keys",
  `select encode(k.key_hash, 'hex') as "keyHash", k.id as "keyId", k.name as "keyName",
     k.scopes || k.areas as permissions,
     t.id, t.slug, t.name, t.brand, t.default_profile as "defaultProfile", t.api_version as "apiVersion",
     t.created_at as "createdAt"
   from hookwright.api_key k
   left join hookwright.tenant t on t.id = k.tenant_id
   where k.key_hash = any($1::bytea[]) and k.revoked_at is null`,
);
