import { Send } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Exchange } from "@/components/deliveries/execution-fold";
import { covers } from "@/components/event-types/subscriptions";
import { useEventTypes, type EventType } from "@/components/event-types/use-event-types";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { formatMilliseconds } from "@/components/ui/format";
import { Select } from "@/components/ui/input";
import { Payload } from "@/components/ui/payload";
import type { Webhook } from "@/components/webhooks/use-webhooks";
import { explainError } from "@/lib/wire/delivery-errors";

export function TestEventCard({ webhook }: { webhook: Webhook }): ReactNode {
  const types = useEventTypes({ live: false }).data?.data ?? [];
  const [name, setName] = useState("");
  const type = types.find((each) => each.name === name);
  const body = { webhookId: webhook.id, eventType: type?.name };
  const test = useAction((api) => dataOf(api.POST("/webhooks/test-signature", { body })));
  function choose(chosen: string): void {
    setName(chosen);
    test.reset();
  }
  return (
    <Card
      title="Test event"
      description="One event, sent as any other is. It isn't retried or kept in the history."
      actions={
        <Button variant="primary" icon={Send} busy={test.isPending} onClick={() => test.mutate()}>
          Send a test event
        </Button>
      }
    >
      {types.length > 0 && (
        <Field
          label="Type to send"
          hint={
            type &&
            `Your receiver can't tell it from a real one.${type.example ? "" : " It has no example, so its data is {}."}`
          }
          className="max-w-md"
        >
          <Select value={type?.name ?? ""} disabled={test.isPending} onChange={({ target }) => choose(target.value)}>
            <option value="">A plain test (hookwright.test)</option>
            <TypeOptions types={types} patterns={webhook.events} />
          </Select>
        </Field>
      )}
      {type?.example && !test.data && <Payload title="Example data" text={type.example} />}
      {test.data && (
        <>
          <Verdict execution={test.data} />
          <Exchange execution={test.data} />
        </>
      )}
    </Card>
  );
}

function TypeOptions({ types, patterns }: { types: EventType[]; patterns: string[] }): ReactNode {
  const groups = Map.groupBy(types, ({ name, deprecated }) =>
    deprecated ? "Deprecated" : patterns.some((pattern) => covers(pattern, name)) ? "Subscribed" : "Not subscribed",
  );
  return (["Subscribed", "Not subscribed", "Deprecated"] as const).map((label) => {
    const options = groups.get(label)?.map(({ id, name }) => <option key={id}>{name}</option>);
    return (
      options && (
        <optgroup key={label} label={label}>
          {options}
        </optgroup>
      )
    );
  });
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
