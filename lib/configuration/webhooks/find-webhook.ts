import type { AuditTarget } from "@/lib/accounts/audit/audit";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { statement, type Sql } from "@/lib/foundation/db/statement";
import { nonceOf } from "@/lib/foundation/encryption/cipher";
import { notFound } from "@/lib/foundation/errors";
import type { EditableFields } from "@/lib/foundation/schemas/revisions";
import { webhookCode } from "./webhook-schemas";

export const WEBHOOK_PARTS = {
  authConfigs: { select: { authConfigId: true }, orderBy: { position: "asc" } },
  secrets: { select: { prefix: true, publicKey: true }, where: { expiresAt: null } },
  url: true,
  inbox: true,
  lane: true,
} satisfies Prisma.WebhookInclude;

export type FoundWebhook = Prisma.WebhookGetPayload<{ include: typeof WEBHOOK_PARTS }>;

export async function findWebhook(db: Transaction, tenantId: string, id: string): Promise<FoundWebhook> {
  const webhook = await db.webhook.findFirst({ where: { id, tenantId, deletedAt: null }, include: WEBHOOK_PARTS });
  if (!webhook) throw notFound("webhook");
  return webhook;
}

const selectByCode = statement<[tenantId: string, code: string], { id: string }>(
  "select-webhook-by-code",
  `select id from hookwright.tenant_webhook
   where tenant_id = $1 and lower(code collate "C") = lower($2 collate "C") and deleted_at is null`,
);

export async function findWebhookIdByCode(sql: Sql, tenantId: string, text: string): Promise<string | undefined> {
  const { data: code } = webhookCode.safeParse(text);
  return code && (await selectByCode(sql, tenantId, code))[0]?.id;
}

export function editableFields(webhook: FoundWebhook): EditableFields {
  const { id, tenantId, createdAt, updatedAt, deletedAt, disabledReason, secrets, inbox, lane, ...rest } = webhook;
  const { firstProfile, urlId, headerNames, sealedHeaders, sealedTransform, authConfigs, ...columns } = rest;
  return {
    ...columns,
    url: urlId,
    headers: sealedHeaders && nonceOf(sealedHeaders),
    transform: sealedTransform && nonceOf(sealedTransform),
    authConfigIds: authConfigs.map((use) => use.authConfigId),
  };
}

export function webhookAsTarget({ id, code }: { id: string; code: string }): AuditTarget {
  return { kind: "webhook", id, name: code };
}

export const INBOX_PATH = "/api/v1/inboxes";

export function inboxUrl(origin: string, token: string): string {
  return `${origin}${INBOX_PATH}/${token}`;
}
