import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { FoldList } from "@/components/ui/fold";
import { formatExactTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { explainError } from "@/lib/wire/delivery-errors";
import { DaysLeft, NextRetry } from "./delivery-columns";
import { ExecutionFold } from "./execution-fold";
import { WAIT_REASONS } from "./wait-reasons";

type Detail = Schemas["DeliveryDetail"];

export function DeliveryDetail({ delivery }: { delivery: Detail }): ReactNode {
  const newestFirst = delivery.executions.toReversed();
  return (
    <div className="@container flex flex-col gap-6">
      <Wait delivery={delivery} />
      <Diagnosis delivery={delivery} />
      <DeliveryFacts delivery={delivery} />
      <Section title="Executions">
        {newestFirst.length > 0 ? (
          <FoldList>
            {newestFirst.map((execution, index) => (
              <ExecutionFold
                key={execution.id}
                execution={execution}
                isErased={delivery.dataErasedAt !== null}
                defaultOpen={index === 0}
              />
            ))}
          </FoldList>
        ) : (
          <p className="text-sm text-muted">No request has been made.</p>
        )}
      </Section>
    </div>
  );
}

function Wait({ delivery: { waitReason, waitsBehind } }: { delivery: Detail }): ReactNode {
  const { href } = useTenant();
  // The failure and the time of the next try say it all.
  if (!waitReason || waitReason === "retry_time") return null;
  const { cause, outlook } = WAIT_REASONS[waitReason];
  return (
    <Callout title={cause}>
      <p>{outlook}</p>
      {waitsBehind && (
        <Link href={href(`/history/${waitsBehind}`)} className="link">
          Open the first in line
        </Link>
      )}
    </Callout>
  );
}

const AFTER_DISABLING: Record<Detail["webhookStatus"], string> = {
  ENABLED: "The webhook is enabled again, so this can be replayed.",
  PAUSED: "The webhook is now paused, so a replay goes out when it is resumed.",
  DISABLED: "Enable the webhook, then replay its dead letters.",
  DELETED: "Its webhook was deleted, so it can't be replayed.",
};

function Diagnosis({ delivery }: { delivery: Detail }): ReactNode {
  const { status, lastError, webhookStatus, executions, dataErasedAt, skipReason } = delivery;
  const last = executions.at(-1);
  if (dataErasedAt) {
    return (
      <Callout title={`The event's data was erased on ${formatExactTime(dataErasedAt)}.`}>
        {lastError === "data_erased" ? "That ended this delivery. It" : "This delivery"} can&apos;t be sent again.
      </Callout>
    );
  }
  if (skipReason) {
    return (
      <Callout title="This event was skipped, which counts as neither a success nor a failure.">
        <p className="wrap-anywhere">{skipReason}</p>
        <p>
          {webhookStatus === "DELETED"
            ? AFTER_DISABLING.DELETED
            : "A replay goes by the webhook's settings as they are then."}
        </p>
      </Callout>
    );
  }
  if (status === "FAILED" && lastError === "endpoint_unavailable") {
    const outcome = last?.error
      ? `failed. ${explainError(last.error).cause}`
      : "was delivered, before it was sent again.";
    return (
      <Callout tone="danger" title={explainError(lastError).cause}>
        <p>{last ? `Attempt ${last.attempt} ${outcome}` : "Nothing was sent."}</p>
        <p>{AFTER_DISABLING[webhookStatus]}</p>
      </Callout>
    );
  }
  if (status === "SUCCESS" || !last?.error) return null;
  const { cause, fix } = explainError(last.error);
  return (
    <Callout tone={status === "FAILED" ? "danger" : "warning"} title={cause}>
      {last.errorDetail && <p>{last.errorDetail}</p>}
      <p>{webhookStatus === "DELETED" ? AFTER_DISABLING.DELETED : fix}</p>
    </Callout>
  );
}

function DeliveryFacts({ delivery }: { delivery: Detail }): ReactNode {
  const { href } = useTenant();
  const { id, eventId, webhookId, webhookCode, webhookStatus, deliveredAt, expiresAt } = delivery;
  return (
    <Facts className="@4xl:grid-cols-3">
      <Fact label="Webhook">
        {webhookStatus === "DELETED" ? (
          `${webhookCode} (deleted)`
        ) : (
          <Link href={href(`/webhooks/${webhookId}`)} className="link">
            {webhookCode}
          </Link>
        )}
      </Fact>
      <Fact label="Event">
        <Link href={href(`/events/${eventId}`)} className="link">
          {delivery.eventType}
        </Link>
      </Fact>
      <Fact label="Delivery id">
        <Copyable text={id} label="delivery id" />
      </Fact>
      <Fact label="Event id">
        <Copyable text={eventId} label="event id" />
      </Fact>
      <Fact label="Attempts">{delivery.attempts}</Fact>
      <Fact label="Created">{formatExactTime(delivery.createdAt)}</Fact>
      {deliveredAt && <Fact label="Delivered at">{formatExactTime(deliveredAt)}</Fact>}
      {delivery.waitReason && (
        <Fact label="Next try">
          <NextRetry delivery={delivery} />
        </Fact>
      )}
      {expiresAt && (
        <Fact label="Expires">
          <DaysLeft until={expiresAt} />
        </Fact>
      )}
    </Facts>
  );
}
