import { PORTAL_ROOT } from "@/lib/accounts/portal/portal-routes";
import type { LimitName } from "@/lib/accounts/tenants/limits";
import { ROTATION_DAYS } from "@/lib/configuration/secrets/secret-age";
import { countOpenWork } from "@/lib/configuration/webhooks/view-webhooks";
import type { NotificationKind, Prisma } from "@/lib/foundation/db/generated/client";
import type { Sql } from "@/lib/foundation/db/statement";
import { publicId } from "@/lib/foundation/ids/public-id";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { explainError } from "@/lib/wire/delivery-errors";
import { NOTICE_AFTER_MINUTES } from "@/lib/wire/receiver-health";
import { isOutage } from "@/lib/wire/verdict";

export const WITH_SUBJECT = {
  webhook: { select: { code: true, status: true, deletedAt: true, lane: true } },
  authConfig: { select: { name: true, expiresAt: true } },
  eventType: { select: { name: true } },
} satisfies Prisma.NotificationInclude;

export type NotificationRow = Prisma.NotificationGetPayload<{ include: typeof WITH_SUBJECT }>;

interface Wording {
  title: string;
  message: string;
  path: string;
}

export type WordedNotification = NotificationRow & Wording;

/** A notice, with how its webhook stands now. */
type Notice = NotificationRow & { code: string; waiting: number; deadLetters: number };

function secretOf({ webhook, authConfig, eventType }: Notice): string {
  if (eventType) return `The refresh secret of ${eventType.name}`;
  if (authConfig) return `The auth config "${authConfig.name}"`;
  return webhook ? `The signing secret of ${webhook.code}` : "The automation secret";
}

function webhookPage({ webhookId }: Notice): string {
  return `/webhooks/${publicId("webhook", webhookId ?? "")}`;
}

function lastError({ detail }: Notice): string {
  if (!detail) return "";
  const { cause, fix } = explainError(detail);
  return `Last error: ${detail}. ${cause} ${fix}`;
}

function whatIsLeft({ webhook, waiting, deadLetters }: Notice): string {
  if (webhook?.status === "PAUSED") return "It is paused.";
  if (deadLetters > 0) return "Use Recover to replay its dead letters.";
  return waiting > 0 ? "Use Recover to send what is still waiting." : "Nothing is left to send or replay.";
}

function hasDeliveredSince({ webhook, updatedAt }: Notice): boolean {
  const lastSuccessAt = webhook?.lane?.lastSuccessAt;
  return !!lastSuccessAt && lastSuccessAt > updatedAt;
}

function adviceOnDeadLetters(notice: Notice): string {
  const { webhook, detail } = notice;
  if (webhook?.status === "DISABLED") return "It is disabled. Use Recover once the receiver works again.";
  if (detail === "endpoint_unavailable") return "It is no longer disabled, so they can be replayed.";
  // A success says nothing of what went wrong before sending, such as a body's size or another type's refresh URL.
  const wasReceivers =
    detail !== null && (detail.startsWith("http_") || isOutage(detail) || detail === "redirect_refused");
  const isMended = wasReceivers && hasDeliveredSince(notice) && !webhook?.lane?.failingSince;
  return isMended ? `Last error: ${detail}. It has delivered since, so try a replay.` : lastError(notice);
}

/** It counts those that are left now. */
function wordDeadLetters(notice: Notice): Wording & { count: number } {
  const { code, deadLetters: count } = notice;
  if (count === 0) {
    const message = "They were replayed, or have expired.";
    return { count, title: `No dead letters are left on ${code}`, message, path: webhookPage(notice) };
  }
  const figure = count.toLocaleString("en") + (count === HEALTH_COUNT_CAP ? "+" : "");
  return {
    count,
    title: `${figure} dead letter${count === 1 ? "" : "s"} on ${code}`,
    message: adviceOnDeadLetters(notice),
    path: `${webhookPage(notice)}/dead-letters`,
  };
}

function wordReminder(notice: Notice): Wording {
  const { name, expiresAt } = notice.authConfig ?? {};
  if (!expiresAt) {
    const message = `It is at least ${ROTATION_DAYS} days old. It keeps working until you rotate it.`;
    return { title: `${secretOf(notice)} is due for rotation`, message, path: "/secrets" };
  }
  const date = expiresAt.toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return {
    title: `The client certificate "${name}" ${expiresAt > new Date() ? "expires" : "expired"} on ${date}`,
    message: "Receivers refuse it once it has expired. Get a new one, and rotate the auth config.",
    path: "/auth-configs",
  };
}

const LIMIT_WORDINGS: Record<LimitName, Wording> = {
  maxWebhooks: {
    title: "The limit of webhooks was reached",
    message: "A new webhook was refused. Those that exist keep working. Delete one, or ask for a higher limit.",
    path: "/webhooks",
  },
  maxEventsPerSecond: {
    title: "The limit of events a second was reached",
    message: "Events were refused, and their senders told to try again. Spread them out, or ask for a higher limit.",
    path: "/events",
  },
  maxBytesPerDay: {
    title: "The limit of data a day was reached",
    message: "Events were refused, and their senders told when to try again. Send less, or ask for a higher limit.",
    path: "/events",
  },
};

const WORDINGS: Record<NotificationKind, (notice: Notice, forStaff: boolean) => Wording> = {
  dead_letters: wordDeadLetters,
  webhook_failing(notice) {
    const goesOn = !hasDeliveredSince(notice);
    const how =
      notice.detail === "secret_unreadable" ? "unable to send" : `failing for ${NOTICE_AFTER_MINUTES} minutes`;
    return {
      title: `${notice.code} ${goesOn ? "has been" : "was"} ${how}`,
      message: goesOn ? lastError(notice) : `Last error: ${notice.detail}. That outage is over.`,
      path: webhookPage(notice),
    };
  },
  webhook_recovered(notice) {
    const lasts = !notice.webhook?.lane?.failingSince && notice.webhook?.status !== "DISABLED";
    return {
      title: `${notice.code} ${lasts ? "is" : "was"} delivering again`,
      message: lasts ? whatIsLeft(notice) : "It has stopped since.",
      path: webhookPage(notice),
    };
  },
  webhook_disabled: (notice) => ({
    title: `${notice.code} was disabled`,
    message:
      notice.webhook?.status === "DISABLED"
        ? `${notice.detail} Its events are kept as dead letters. Use Recover once the receiver works again.`
        : `${notice.detail} It is no longer disabled. ${whatIsLeft(notice)}`,
    path: webhookPage(notice),
  }),
  rotation_due: wordReminder,
  secret_revoked: (notice, forStaff) => ({
    title: `${secretOf(notice)} was revoked`,
    message: `${forStaff ? `${notice.detail} replaced it.` : "It was replaced."} Forgeries work until the receiver has dropped the old value, so see that it has the new one.`,
    path: "/secrets",
  }),
  limit_reached: ({ detail }) => LIMIT_WORDINGS[detail as LimitName],
};

function aboutDeletedWebhook({ webhookId }: Notice): Omit<Wording, "title"> {
  return {
    message: "The webhook has been deleted. Its history stays readable, but nothing in it can be replayed.",
    path: `/history?webhookId=${publicId("webhook", webhookId ?? "")}`,
  };
}

/**
 * A notice tells what happened, with the counts and the advice that hold now. The same words serve the console and the
 * e-mail. Only staff learn who did something.
 */
export async function wordNotifications(
  sql: Sql,
  rows: NotificationRow[],
  { tenantSlug, forStaff, inPortal }: { tenantSlug: string; forStaff: boolean; inPortal?: boolean },
): Promise<WordedNotification[]> {
  const webhookIds = [...new Set(rows.flatMap(({ webhookId }) => webhookId ?? []))];
  const work = webhookIds.length > 0 ? await countOpenWork(sql, webhookIds, HEALTH_COUNT_CAP) : [];
  return rows.map((row) => {
    const { waiting = 0, deadLetters = 0 } = work[webhookIds.indexOf(row.webhookId ?? "")] ?? {};
    const notice = { ...row, code: row.webhook?.code ?? "", waiting, deadLetters };
    const wording = {
      ...WORDINGS[row.kind](notice, forStaff),
      ...(row.webhook?.deletedAt && aboutDeletedWebhook(notice)),
    };
    return { ...row, ...wording, path: (inPortal ? PORTAL_ROOT : `/t/${tenantSlug}`) + wording.path };
  });
}
