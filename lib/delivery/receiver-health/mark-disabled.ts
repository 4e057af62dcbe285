import { statement } from "@/lib/foundation/db/statement";

/** Disables the webhook $1 for the reason $2, with the notice $3. No row if it was disabled already. */
export const markDisabled = statement<
  [webhookId: string, reason: string, noticeId: string],
  { tenantId: string; code: string }
>(
  "mark-disabled",
  `with disabled as (
     update hookwright.tenant_webhook set status = 'DISABLED', disabled_reason = $2, updated_at = now()
     where id = $1 and status <> 'DISABLED'
     returning id, tenant_id, code
   ),
   noticed as (
     insert into hookwright.notification (id, tenant_id, kind, webhook_id, detail)
     select $3, tenant_id, 'webhook_disabled', id, $2 from disabled
   )
   select tenant_id as "tenantId", code from disabled`,
);
