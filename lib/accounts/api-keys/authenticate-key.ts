import type { PlatformKeyActor, TenantKeyActor } from "@/lib/accounts/access/context";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import { selectLiveKeys } from "./sql/select-live-keys";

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
