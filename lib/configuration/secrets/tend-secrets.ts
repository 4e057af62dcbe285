import { newId } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { dueIfSetBy } from "./secret-age";
import { remindOfOldSecrets } from "./sql/remind-of-old-secrets";

/** Across tenants: erases the secrets whose overlap has ended, and reminds of those that have grown old. */
export async function tendSecrets({ db, pool }: Services): Promise<void> {
  await db.$executeRaw`delete from hookwright.signing_secret where expires_at <= now()`;
  await remindOfOldSecrets(pool, dueIfSetBy(), newId());
}
