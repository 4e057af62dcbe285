import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { changeConfiguration } from "@/lib/configuration/change-configuration";
import { storedProfile } from "@/lib/configuration/profile-store/find-profiles";
import { findLiveSecrets, openSigningSecret, signerOf } from "@/lib/configuration/secret-store/signing-secrets";
import { findWebhook, inboxUrl, webhookAsTarget } from "@/lib/configuration/webhooks/find-webhook";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import { notFound } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { verifyRequest, type Verification } from "@/lib/wire/verify";
import { eventRangesOf } from "./erase-inbox-requests";
import { INBOX_SIZE } from "./inbox-schemas";

type Inbox = Prisma.TestInboxGetPayload<{ include: { webhook: true } }>;

export async function findInboxByToken({ db }: Services, token: string): Promise<Inbox> {
  const inbox =
    /^[\w-]+$/.test(token) && (await db.testInbox.findUnique({ where: { token }, include: { webhook: true } }));
  const isOpen =
    inbox && (await db.tenant.count({ where: { id: inbox.webhook.tenantId, status: { not: "ERASING" } } }));
  if (!isOpen) throw notFound("test inbox");
  return inbox;
}

/** Checks the signature as a receiver would, and keeps the request among the inbox's last ones. */
export async function receiveInInbox(
  { db, keyring, settings }: Services,
  { webhook, webhookId, token, answerStatus }: Inbox,
  request: { headers: Record<string, string>; body: Buffer },
): Promise<Verification> {
  const secrets = (await findLiveSecrets(db, signerOf(webhook))).map((secret) => openSigningSecret(keyring, secret));
  const profile = await storedProfile(db, webhook.profile);
  const signature = verifyRequest({
    ...request,
    profile,
    url: inboxUrl(settings.internalUrl, token),
    brand: webhook.brand,
    secrets,
    now: new Date(),
  });

  const id = newId();
  // The inbox shares the console's host, so a browser that posts here sends its session along. A profile
  // may have such a header too.
  const isOwn = (name: string): boolean =>
    signature === "valid" && profile.headers.some((header) => header.name.toLowerCase() === name);
  const headers = Object.fromEntries(
    Object.entries(request.headers).filter(([name]) => !["cookie", "authorization"].includes(name) || isOwn(name)),
  );
  const { body } = request;
  const row = `test_inbox_request:${id}` as const;
  const refreshUrls = await db.eventType.count({ where: { tenantId: webhook.tenantId, refreshUrlId: { not: null } } });
  await db.testInboxRequest.createMany({
    data: {
      id,
      webhookId,
      sealedHeaders: keyring.seal(row, JSON.stringify(headers)),
      sealedBody: keyring.seal(row, body.toString("base64")),
      sealedBodyStart: keyring.seal(row, body.toString("utf8", 0, 200)),
      bodyBytes: body.length,
      mayHoldFreshFields: refreshUrls > 0,
      signature,
      profileRef: profile.ref,
      answeredStatus: answerStatus,
    },
  });
  // Looked at after the insert, so that either this sees the erasure or that sees the request.
  const named = eventRangesOf(headers).map((range) => ({ id: range }));
  if (await db.event.count({ where: { OR: named, tenantId: webhook.tenantId, erasedAt: { not: null } } })) {
    await db.testInboxRequest.deleteMany({ where: { id } });
  }
  await db.$executeRaw`
    delete from hookwright.test_inbox_request where id in (
      select id from hookwright.test_inbox_request
      where webhook_id = ${webhookId}::uuid and id <= (
        select id from hookwright.test_inbox_request where webhook_id = ${webhookId}::uuid
        order by id desc offset ${INBOX_SIZE} limit 1)
      for update skip locked)`;
  return signature;
}

export function setInboxAnswer(ctx: TenantContext, webhookId: string, answerStatus: number): Promise<void> {
  return changeConfiguration(ctx, async (tx) => {
    const webhook = await findWebhook(tx, ctx.tenant.id, webhookId);
    if (!webhook.inbox) throw notFound("test inbox");
    await tx.testInbox.update({ where: { webhookId }, data: { answerStatus } });
    await audit(tx, ctx, "webhook.inbox_answer_set", webhookAsTarget(webhook), { answerStatus });
  });
}
