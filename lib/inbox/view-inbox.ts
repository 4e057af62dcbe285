import type { TenantContext } from "@/lib/access/context";
import { notFound } from "@/lib/errors/app-error";
import { findWebhook } from "@/lib/webhooks/find-webhook";
import { maskUntimedSignatures } from "@/lib/wire/masking";
import type { Verification } from "@/lib/wire/verify";
import { INBOX_SIZE, type InboxRequestView, type InboxView } from "./inbox-schemas";
import { inboxUrl } from "./inbox-url";

const utf8 = new TextDecoder();

type SummaryRow = Omit<InboxView["requests"][number], "bodyStart"> & { bodyStart: Uint8Array };

export async function viewInbox({ db, tenant, settings }: TenantContext, webhookId: string): Promise<InboxView> {
  const { inbox } = await findWebhook(db, tenant.id, webhookId);
  if (!inbox) throw notFound("test inbox");
  const rows = await db.$queryRaw<SummaryRow[]>`
    select id::text, signature, answered_status as "answeredStatus", received_at as "receivedAt",
      length(body) as "bodyBytes", substring(body for 200) as "bodyStart"
    from hookwright.test_inbox_request r
    where webhook_id = ${webhookId}::uuid
    order by r.id desc
    limit ${INBOX_SIZE}`;
  const requests = rows.map((row) => ({ ...row, bodyStart: utf8.decode(row.bodyStart) }));
  return { url: inboxUrl(settings.publicUrl, inbox.token), answerStatus: inbox.answerStatus, requests };
}

export async function viewInboxRequest({ db, tenant, keyring }: TenantContext, id: string): Promise<InboxRequestView> {
  const request = await db.testInboxRequest.findFirst({
    where: { id, inbox: { webhook: { tenantId: tenant.id } } },
    include: { inbox: { include: { webhook: true } } },
  });
  if (!request) throw notFound("request");
  const { profile, brand } = request.inbox.webhook;
  const headers = JSON.parse(keyring.open(`test_inbox_request:${id}`, request.sealedHeaders)) as Record<string, string>;
  return {
    ...request,
    signature: request.signature as Verification,
    headers: maskUntimedSignatures(profile, brand, headers),
    body: utf8.decode(request.body),
  };
}
