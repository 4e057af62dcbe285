import type { ReactNode } from "react";
import { formatMilliseconds, plural } from "@/components/ui/format";
import { OpenRowLink } from "@/components/ui/open-row";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Column } from "@/components/ui/table";
import { useNow } from "@/components/ui/use-now";
import { DeliveryMenu } from "./delivery-menu";
import { DeliveryStatus, Outcome } from "./delivery-status";
import type { Delivery } from "./use-deliveries";

const COLUMNS = {
  status: { header: "Status", cell: ({ status }) => <DeliveryStatus status={status} /> },
  event: {
    header: "Event",
    grow: true,
    cell: ({ id, eventType, webhookCode }) => (
      <>
        <OpenRowLink parameter="delivery" id={id}>
          <span className="font-medium">{eventType}</span>
        </OpenRowLink>
        <span className="block truncate text-xs text-muted md:hidden">{webhookCode}</span>
      </>
    ),
  },
  webhook: { header: "Webhook", from: "md", grow: true, muted: true, cell: ({ webhookCode }) => webhookCode },
  result: {
    header: "Last result",
    from: "sm",
    cell: (row) => <Outcome statusCode={row.lastStatusCode} error={row.lastError} />,
  },
  attempts: { header: "Attempts", from: "md", align: "right", muted: true, cell: ({ attempts }) => attempts },
  duration: {
    header: "Duration",
    from: "xl",
    align: "right",
    muted: true,
    cell: ({ lastDurationMs }) => (lastDurationMs === null ? "–" : formatMilliseconds(lastDurationMs)),
  },
  retry: { header: "Next retry", from: "sm", align: "right", muted: true, cell: (row) => <NextRetry delivery={row} /> },
  created: {
    header: "Created",
    align: "right",
    muted: true,
    cell: ({ createdAt }) => <RelativeTime time={createdAt} />,
  },
  expires: {
    header: "Expires",
    align: "right",
    muted: true,
    cell: ({ expiresAt }) => expiresAt && <DaysLeft until={expiresAt} />,
  },
  menu: { header: "Actions", from: "sm", actions: true, cell: (row) => <DeliveryMenu delivery={row} /> },
} satisfies Record<string, Column<Delivery>>;

export function historyColumns(withWebhook: boolean): Column<Delivery>[] {
  const { status, event, webhook, result, attempts, duration, retry, created, menu } = COLUMNS;
  return [status, event, ...(withWebhook ? [webhook] : []), result, attempts, duration, retry, created, menu];
}

export function deadLetterColumns(withWebhook: boolean): Column<Delivery>[] {
  const { event, webhook, result, attempts, created, expires } = COLUMNS;
  return [event, ...(withWebhook ? [webhook] : []), result, attempts, { ...created, from: "sm" }, expires];
}

export function NextRetry({ delivery: { status, nextAttemptAt, webhookStatus } }: { delivery: Delivery }): ReactNode {
  if (status !== "RETRY_FAILED" || !nextAttemptAt) return "–";
  return webhookStatus === "PAUSED" ? "on resume" : <RelativeTime due time={nextAttemptAt} />;
}

export function DaysLeft({ until }: { until: string }): ReactNode {
  const days = Math.round((Date.parse(until) - useNow()) / 86_400_000);
  return (
    <span className={days <= 3 ? "font-medium text-warning" : undefined}>
      {days < 1 ? "Under a day" : plural(days, "day")} left
    </span>
  );
}
