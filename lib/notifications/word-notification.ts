import type { NotificationKind, Prisma } from "@/lib/db/generated/client";
import { publicId } from "@/lib/ids/public-id";
import { ROTATION_DAYS } from "@/lib/secrets/secret-age";
import { explainError } from "@/lib/wire/delivery-errors";

export const WITH_SUBJECT = {
  webhook: { select: { code: true } },
  authConfig: { select: { name: true } },
  eventType: { select: { name: true } },
} satisfies Prisma.NotificationInclude;

export type NotificationRow = Prisma.NotificationGetPayload<{ include: typeof WITH_SUBJECT }>;

export interface Wording {
  title: string;
  message: string;
  path: string;
}

function secretOf({ webhook, authConfig, eventType }: NotificationRow): string {
  if (eventType) return `The refresh secret of ${eventType.name}`;
  if (authConfig) return `The auth config "${authConfig.name}"`;
  return webhook ? `The signing secret of ${webhook.code}` : "The automation secret";
}

function lastError({ detail }: NotificationRow): string {
  if (!detail) return "";
  const { cause, fix } = explainError(detail);
  return `Last error: ${detail}. ${cause} ${fix}`;
}

function webhookPage({ webhookId }: NotificationRow): string {
  return `/webhooks/${publicId("webhook", webhookId ?? "")}`;
}

const WORDINGS: Record<NotificationKind, (row: NotificationRow, code: string) => Wording> = {
  dead_letters: (row, code) => ({
    title: `${row.count.toLocaleString("en")} dead letter${row.count === 1 ? "" : "s"} on ${code}`,
    message: lastError(row),
    path: `${webhookPage(row)}/dead-letters`,
  }),
  webhook_failing: (row, code) => ({
    title: `${code} has been failing for 15 minutes`,
    message: lastError(row),
    path: webhookPage(row),
  }),
  webhook_recovered: (row, code) => ({
    title: `${code} is delivering again`,
    message: "Use Recover to send what is still waiting and to replay the outage's dead letters.",
    path: webhookPage(row),
  }),
  webhook_disabled: (row, code) => ({
    title: `${code} was disabled`,
    message: `${row.detail} Its events are kept as dead letters. Use Recover once the receiver works again.`,
    path: webhookPage(row),
  }),
  rotation_due: (row) => ({
    title: `${secretOf(row)} is due for rotation`,
    message: `It is ${ROTATION_DAYS} days old. It keeps working until you rotate it.`,
    path: "/secrets",
  }),
  secret_revoked: (row) => ({
    title: `${secretOf(row)} was revoked`,
    message: `${row.detail} replaced it. Forgeries work until the receiver has dropped the old value, so install the new one now.`,
    path: "/secrets",
  }),
};

/** The same words serve the console and the e-mail. */
export function wordNotification(row: NotificationRow, tenantSlug: string): Wording {
  const wording = WORDINGS[row.kind](row, row.webhook?.code ?? "");
  return { ...wording, path: `/t/${tenantSlug}${wording.path}` };
}
