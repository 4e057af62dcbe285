import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import type { Source } from "@/lib/foundation/db/generated/client";
import { statement } from "@/lib/foundation/db/statement";
import { notFound } from "@/lib/foundation/errors";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import type { LimitedTenant } from "@/lib/publishing/events/allowance";
import { adapterPath } from "@/lib/publishing/sources/source-kinds";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

export interface PluginWebhook {
  id: string;
  code: string;
  brand: string;
  isDeleted: boolean;
}

export interface InboundSource extends Pick<Source, "id" | "tenantId" | "adapter" | "allowedSourceIps"> {
  sealedCredentials: Uint8Array;
  tenant: LimitedTenant;
  webhook: PluginWebhook | null;
}

const selectSources = statement<[sourceIds: string[]], InboundSource>(
  "select-sources",
  `select s.id, s.tenant_id as "tenantId", s.adapter, s.allowed_source_ips as "allowedSourceIps",
     s.sealed_credentials as "sealedCredentials",
     json_build_object('id', t.id, 'maxWebhooks', t.max_webhooks, 'maxEventsPerSecond', t.max_events_per_second,
       'maxBytesPerDay', t.max_bytes_per_day) as tenant,
     (select json_build_object('id', w.id, 'code', w.code, 'brand', w.brand, 'isDeleted', w.deleted_at is not null)
      from hookwright.tenant_webhook w where w.id = s.webhook_id) as webhook
   from hookwright.webhook_source s
   join hookwright.tenant t on t.id = s.tenant_id and t.status <> 'ERASING'
   where s.id = any($1::uuid[])`,
);

export type SourceAddress = Record<"category" | "adapter" | "id", string>;

// Anybody can cause this look-up, so all of them together take one connection. Nothing is cached: an edit holds at once.
const lookUp = perProcess(({ pool }) =>
  createBatcher(
    async (ids: string[]) => {
      const found = new Map((await selectSources(pool, withoutRepeats(ids))).map((source) => [source.id, source]));
      return ids.map((id) => found.get(id));
    },
    { capacity: 1000, refusesWhenStalled: true },
  ),
);

/** The source that a URL names, in whichever tenant that hasn't been deleted. */
export async function findSourceAt(
  services: Services,
  { category, adapter, id }: SourceAddress,
): Promise<InboundSource> {
  const storedId = parsePublicId("source", id);
  const source = storedId && (await lookUp(services)(storedId));
  if (!source || adapterPath(source.adapter) !== `${category}/${adapter}`.toLowerCase()) throw notFound("source");
  return source;
}
