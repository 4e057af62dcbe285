import type { ReactNode } from "react";
import { formatMilliseconds, plural } from "@/components/ui/format";
import { OpenRowLink } from "@/components/ui/open-row";
import { RelativeTime } from "@/components/ui/relative-time";
import type { Column } from "@/components/ui/table";
import { useNow } from "@/components/ui/use-now";
import { DeliveryMenu } from "./delivery-menu";
import { DeliveryStatus, Outcome, SkipReason } from "./delivery-status";
import type { Delivery } from "./use-deliveries";
import { WAIT_REASONS } from "./wait-reasons";

const COLUMNS = {
  status: { header: "Status", cell: ({ status }) => <DeliveryStatus status={status} /> },
  event: {
    header: "Event",
    grow: true,
    cell: (row) => (
      <>
        <OpenRowLink parameter="delivery" id={row.id}>
          <span className="font-medium">{row.eventType}</span>
        </OpenRowLink>
        <span className="block truncate text-xs text-muted md:hidden">{webhookNameOf(row)}</span>
        <SkipReason delivery={row} />
        {row.waitReason && (
          <span className="block text-xs whitespace-normal text-muted sm:hidden">
            Goes <NextRetry delivery={row} />
          </span>
        )}
      </>
    ),
  },
  webhook: { header: "Webhook", from: "md", grow: true, muted: true, cell: webhookNameOf },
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
  retry: { header: "Next try", from: "sm", align: "right", muted: true, cell: (row) => <NextRetry delivery={row} /> },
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

/** The mark comes first, where a narrow column doesn't cut it off. */
export function webhookNameOf({ webhookCode, webhookStatus }: Delivery): string {
  return webhookStatus === "DELETED" ? `(deleted) ${webhookCode}` : webhookCode;
}

export function NextRetry({ delivery: { waitReason, nextAttemptAt } }: { delivery: Delivery }): ReactNode {
  if (!waitReason) return "–";
  if (waitReason === "retry_time" && nextAttemptAt) return <RelativeTime due time={nextAttemptAt} />;
  return WAIT_REASONS[waitReason].when;
}

export function DaysLeft({ until }: { until: string }): ReactNode {
  const days = Math.round((Date.parse(until) - useNow()) / 86_400_000);
  return (
    <span className={days <= 3 ? "font-medium text-warning" : undefined}>
      {days < 1 ? "Under a day" : plural(days, "day")} left
    </span>
  );
}
