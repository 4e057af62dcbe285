import type { Source } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";

export interface PluginWebhook {
  id: string;
  code: string;
  brand: string;
  isDeleted: boolean;
}

export interface SourceAtDoor extends Pick<Source, "id" | "tenantId" | "adapter" | "allowedSourceIps"> {
  sealedCredentials: Uint8Array;
  apiVersion: string;
  webhook: PluginWebhook | null;
}

export const selectSources = statement<[sourceIds: string[]], SourceAtDoor>(
  "select-sources",
  `select s.id, s.tenant_id as "tenantId", s.adapter, s.allowed_source_ips as "allowedSourceIps",
     s.sealed_credentials as "sealedCredentials", t.api_version as "apiVersion",
     (select json_build_object('id', w.id, 'code', w.code, 'brand', w.brand, 'isDeleted', w.deleted_at is not null)
      from hookwright.tenant_webhook w where w.id = s.webhook_id) as webhook
   from hookwright.webhook_source s
   join hookwright.tenant t on t.id = s.tenant_id
   where s.id = any($1::uuid[])`,
);
