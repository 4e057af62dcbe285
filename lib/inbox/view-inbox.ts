import type { TenantContext } from "@/lib/access/context";
import { notFound } from "@/lib/errors/app-error";
import { findWebhook } from "@/lib/webhooks/find-webhook";
import { maskUntimedSignatures } from "@/lib/wire/masking";
import type { Verification } from "@/lib/wire/verify";
import { INBOX_SIZE, type InboxRequestView, type InboxView, type OriginalRequest } from "./inbox-schemas";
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

async function openRequest({ db, tenant, keyring }: TenantContext, id: string) {
  const request = await db.testInboxRequest.findFirst({
    where: { id, inbox: { webhook: { tenantId: tenant.id } } },
    include: { inbox: { include: { webhook: true } } },
  });
  if (!request) throw notFound("request");
  const headers = JSON.parse(keyring.open(`test_inbox_request:${id}`, request.sealedHeaders)) as Record<string, string>;
  return { ...request, headers };
}

export async function viewOriginalRequest(ctx: TenantContext, id: string): Promise<OriginalRequest> {
  const { headers, body } = await openRequest(ctx, id);
  return { headers, bodyBase64: Buffer.from(body).toString("base64") };
}

export async function viewInboxRequest(ctx: TenantContext, id: string): Promise<InboxRequestView> {
  const request = await openRequest(ctx, id);
  const { profile, brand } = request.inbox.webhook;
  return {
    ...request,
    signature: request.signature as Verification,
    headers: maskUntimedSignatures(profile, brand, request.headers),
    body: utf8.decode(request.body),
  };
}
