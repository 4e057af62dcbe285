import type { TenantContext } from "@/lib/accounts/access/context";
import { refOf, storedProfile } from "@/lib/configuration/profile-store/find-profiles";
import { findWebhook, inboxUrl } from "@/lib/configuration/webhooks/find-webhook";
import { showUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import { MASK } from "@/lib/wire/credentials";
import { maskUntimedSignatures } from "@/lib/wire/masking";
import type { Verification } from "@/lib/wire/verify";
import { INBOX_SIZE, type InboxRequestView, type InboxView, type OriginalRequest } from "./inbox-schemas";

/** A profile may put the URL in a request, and its token lets anybody post to the inbox. The text may end within it. */
function withoutToken({ permissions }: TenantContext, { token }: { token: string }, text: string): string {
  return permissions.includes("manage") ? text : text.replace(new RegExp(`${token.slice(0, 8)}[\\w-]*`, "g"), MASK);
}

function unlessWithheld(
  ctx: TenantContext,
  { mayHoldFreshFields, inbox }: { mayHoldFreshFields: boolean; inbox: { token: string } },
  text: string,
): string {
  return mayHoldFreshFields && !ctx.permissions.includes("manage") ? MASK : withoutToken(ctx, inbox, text);
}

export async function viewInbox(ctx: TenantContext, webhookId: string): Promise<InboxView> {
  const { inbox } = await findWebhook(ctx.db, ctx.tenant.id, webhookId);
  if (!inbox) throw notFound("test inbox");
  const rows = await ctx.db.testInboxRequest.findMany({
    where: { webhookId },
    omit: { sealedHeaders: true, sealedBody: true },
    orderBy: { id: "desc" },
    take: INBOX_SIZE,
  });
  const requests = rows.map((row) => ({
    ...row,
    signature: row.signature as Verification,
    bodyStart: unlessWithheld(
      ctx,
      { ...row, inbox },
      ctx.keyring.open(`test_inbox_request:${row.id}`, row.sealedBodyStart),
    ),
  }));
  return {
    url: showUrl(ctx, inboxUrl(ctx.settings.publicUrl, inbox.token)),
    answerStatus: inbox.answerStatus,
    requests,
  };
}

async function openRequest({ db, tenant, keyring }: TenantContext, id: string) {
  const request = await db.testInboxRequest.findFirst({
    where: { id, inbox: { webhook: { tenantId: tenant.id } } },
    include: { inbox: { include: { webhook: true } } },
  });
  if (!request) throw notFound("request");
  const headers = JSON.parse(keyring.open(`test_inbox_request:${id}`, request.sealedHeaders)) as Record<string, string>;
  return { ...request, headers, bodyBase64: keyring.open(`test_inbox_request:${id}`, request.sealedBody) };
}

export async function viewOriginalRequest(ctx: TenantContext, id: string): Promise<OriginalRequest> {
  const { headers, bodyBase64 } = await openRequest(ctx, id);
  return { headers, bodyBase64 };
}

export async function viewInboxRequest(ctx: TenantContext, id: string): Promise<InboxRequestView> {
  const request = await openRequest(ctx, id);
  const profile = await storedProfile(ctx.db, refOf(request, request.inbox.webhook));
  const headers = Object.entries(maskUntimedSignatures(profile, request.headers));
  return {
    ...request,
    signature: request.signature as Verification,
    headers: Object.fromEntries(headers.map(([name, value]) => [name, withoutToken(ctx, request.inbox, value)])),
    body: unlessWithheld(ctx, request, Buffer.from(request.bodyBase64, "base64").toString()),
  };
}
