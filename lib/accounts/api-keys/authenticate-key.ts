import type { PlatformKeyActor, TenantKeyActor } from "@/lib/accounts/access/context";
import type { Permission } from "@/lib/accounts/access/permissions";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import type { Tenant } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

type Row = { keyHash: string; keyId: string; keyName: string; permissions: Permission[] } & (Tenant | { id: null });

/** Keys by the hex of their hashes, each with its tenant's columns. */
const selectLiveKeys = statement<[keyHashes: Buffer[]], Row>(
  "select-live-keys",
  `select encode(k.key_hash, 'hex') as "keyHash", k.id as "keyId", k.name as "keyName",
     k.scopes || k.areas as permissions,
     t.id, t.slug, t.name, t.brand, t.default_profile as "defaultProfile", t.api_version as "apiVersion",
     t.created_at as "createdAt"
   from hookwright.api_key k
   left join hookwright.tenant t on t.id = k.tenant_id
   where k.key_hash = any($1::bytea[]) and k.revoked_at is null`,
);

type KeyActor = TenantKeyActor | PlatformKeyActor;

// Every request reads its key afresh, so revoking holds at once. Batching is what makes that cheap.
const lookUp = perProcess(({ hotPool }) =>
  createBatcher<string, KeyActor | undefined>(
    async (keys) => {
      const hashes = new Map(Array.from(new Set(keys), (key) => [key, hashToken(key)]));
      const actors = new Map<string | undefined, KeyActor>();
      for (const { keyHash, keyId, keyName: name, permissions, ...tenant } of await selectLiveKeys(hotPool, [
        ...hashes.values(),
      ])) {
        actors.set(
          keyHash,
          tenant.id === null
            ? { kind: "platform-key", keyId, name }
            : { kind: "tenant-key", keyId, name, permissions, tenant },
        );
      }
      return keys.map((key) => actors.get(hashes.get(key)?.toString("hex")));
    },
    { capacity: 1000, refusesWhenStalled: true },
  ),
);

export function authenticateKey(services: Services, key: string): Promise<KeyActor | undefined> {
  return lookUp(services)(key);
}
