import Link from "next/link";
import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { FoldList } from "@/components/ui/fold";
import { formatExactTime } from "@/components/ui/format";
import { explainError } from "@/lib/wire/delivery-errors";
import { DaysLeft, NextRetry } from "./delivery-columns";
import { ExecutionFold } from "./execution-fold";

type Detail = Schemas["DeliveryDetail"];

export function DeliveryDetail({ delivery }: { delivery: Detail }): ReactNode {
  const newestFirst = delivery.executions.toReversed();
  return (
    <div className="@container flex flex-col gap-6">
      <Diagnosis delivery={delivery} />
      <DeliveryFacts delivery={delivery} />
      <Section title="Executions">
        {newestFirst.length > 0 ? (
          <FoldList>
            {newestFirst.map((execution, index) => (
              <ExecutionFold key={execution.id} execution={execution} defaultOpen={index === 0} />
            ))}
          </FoldList>
        ) : (
          <p className="text-sm text-muted">No request has been made.</p>
        )}
      </Section>
    </div>
  );
}

function Diagnosis({ delivery: { status, lastError, webhookStatus, executions } }: { delivery: Detail }): ReactNode {
  if (status === "PENDING" && webhookStatus === "PAUSED") {
    return <Callout title="The webhook is paused.">This delivery goes out when it is resumed.</Callout>;
  }
  if (status === "SUCCESS" || !lastError) return null;
  const { cause, fix } = explainError(lastError);
  const last = executions.at(-1);
  return (
    <Callout tone={status === "FAILED" ? "danger" : "warning"} title={cause}>
      {last?.error === lastError && last.errorDetail && <p>{last.errorDetail}</p>}
      <p>{webhookStatus === "DELETED" ? "Its webhook was deleted, so it can't be replayed." : fix}</p>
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
        <Link href={href(`/events/${eventId}`)} prefetch={false} className="link">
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
      {delivery.status === "RETRY_FAILED" && (
        <Fact label="Next retry">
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
