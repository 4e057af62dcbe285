import { LifeBuoy } from "lucide-react";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatCapped } from "@/components/ui/format";
import { RelativeTime } from "@/components/ui/relative-time";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { explainError } from "@/lib/wire/delivery-errors";
import type { Webhook } from "./use-webhooks";

/** Says why a webhook isn't delivering, when it isn't, and offers Recover until nothing is left of an outage. */
export function WebhookNotice({ webhook, onRecover }: { webhook: Webhook; onRecover: () => void }): ReactNode {
  const { status, disabledReason, ordered, health } = webhook;
  const recover = useTenant().can("manage") && (
    <Button variant="primary" icon={LifeBuoy} onClick={onRecover}>
      Recover
    </Button>
  );
  if (status === "DISABLED") {
    return (
      <Callout title="This webhook is disabled" action={recover} className="mb-4">
        {disabledReason && <p>{disabledReason}</p>}
        <p>Its events become dead letters. Recovering enables it and replays them.</p>
      </Callout>
    );
  }
  if (status === "PAUSED") {
    return (
      <Callout tone="warning" title="This webhook is paused" className="mb-4">
        Deliveries wait, and go out {ordered && "in order "}when it is resumed. Waiting now:{" "}
        {formatCapped(health.waiting, HEALTH_COUNT_CAP)}.
      </Callout>
    );
  }
  if (health.state !== "failing" || !health.lastError) {
    if (health.deadLetters === 0 || !recover) return null;
    const left = `${formatCapped(health.deadLetters, HEALTH_COUNT_CAP)} dead letter${health.deadLetters === 1 ? " is" : "s are"}`;
    return (
      <Callout tone="warning" title={`${left} left`} action={recover} className="mb-4">
        A dead letter is never sent again by itself. Recovering replays all that are left.
      </Callout>
    );
  }
  const { cause, fix } = explainError(health.lastError);
  return (
    <Callout tone="warning" title={cause} action={recover} className="mb-4">
      <p>{fix}</p>
      {ordered && health.waiting > 1 && <p>It delivers in order, so the rest wait behind the delivery that fails.</p>}
      {health.nextProbeAt && (
        <p aria-live="off">
          Deliveries wait, and use no attempts, until one that probes the receiver succeeds. Next probe:{" "}
          <RelativeTime due time={health.nextProbeAt} />.
        </p>
      )}
    </Callout>
  );
}
