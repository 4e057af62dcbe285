import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Exchange } from "@/components/deliveries/execution-fold";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { formatMilliseconds } from "@/components/ui/format";
import type { Webhook } from "@/components/webhooks/use-webhooks";
import { explainError } from "@/lib/wire/delivery-errors";

export function TestEventCard({ webhook }: { webhook: Webhook }): ReactNode {
  const test = useAction((api) => dataOf(api.POST("/webhooks/test-signature", { body: { webhookId: webhook.id } })));
  return (
    <Card
      title="Test event"
      description="One hookwright.test event, sent as any other is. It isn't retried or kept in the history."
      actions={
        <Button variant="primary" icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
          Send a test event
        </Button>
      }
    >
      {test.data && (
        <>
          <Verdict execution={test.data} />
          <Exchange execution={test.data} />
        </>
      )}
    </Card>
  );
}

function Verdict({ execution }: { execution: Schemas["Execution"] }): ReactNode {
  const { error, errorDetail, statusCode, durationMs } = execution;
  if (!error) {
    return <Callout tone="success" title={`Accepted with HTTP ${statusCode} in ${formatMilliseconds(durationMs)}.`} />;
  }
  const { cause, fix } = explainError(error);
  return (
    <Callout tone="danger" title={cause}>
      {errorDetail && <p>{errorDetail}</p>}
      <p>{fix}</p>
    </Callout>
  );
}
