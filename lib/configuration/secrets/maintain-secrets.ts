import { statement } from "@/lib/foundation/db/statement";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { dueIfSetBy } from "./secret-age";

/** One notice for each value that was set by $1, or certificate that is near its end, and has had none. $2 is a new id to make theirs from. */
const remindOfOldSecrets = statement<[setBy: Date, newId: string]>(
  "remind-of-old-secrets",
  `with secrets as (
     update hookwright.signing_secret s set reminded_at = now()
     where reminded_at is null and created_at <= $1 and expires_at is null
       and (coalesce(webhook_id, event_type_id) is not null or exists (
         select from hookwright.tenant_webhook w
         where w.tenant_id = s.tenant_id and w.profile = 'automation' and w.deleted_at is null))
     returning tenant_id, webhook_id, event_type_id, null::uuid as auth_config_id
   ),
   configs as (
     update hookwright.tenant_auth_config set reminded_at = now()
     where reminded_at is null and (renew_at <= now() or renew_at is null and value_set_at <= $1)
     returning tenant_id, null::uuid as webhook_id, null::uuid as event_type_id, id
   )
   insert into hookwright.notification (id, kind, tenant_id, webhook_id, event_type_id, auth_config_id)
   select hookwright.id_beside($2), 'rotation_due', due.* from (table secrets union all table configs) as due`,
);

/** Across tenants: erases the secrets whose overlap has ended, and reminds of those that have grown old. */
export async function maintainSecrets({ db, pool }: Services): Promise<void> {
  await db.$executeRaw`delete from hookwright.signing_secret where expires_at <= now()`;
  await remindOfOldSecrets(pool, dueIfSetBy(), newId());
}
