"use client";

import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleDashed, CircleX, Send } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf, type Schemas } from "@/components/api/client";
import { Outcome } from "@/components/deliveries/delivery-status";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { explainError } from "@/lib/wire/delivery-errors";
import type { User } from "./pausing";

/** The last test of each webhook, by its id. */
export type TestResults = Partial<Record<string, Schemas["Execution"]>>;

interface ReceiverTestsProps {
  webhooks: readonly User[];
  results: TestResults;
  onResult: (webhookId: string, execution: Schemas["Execution"]) => void;
}

export function ReceiverTests({ webhooks, results, onResult }: ReceiverTestsProps): ReactNode {
  const { api } = useTenant();
  const testing = useMutation({
    mutationFn: () =>
      Promise.all(
        webhooks.map(async ({ id }) =>
          onResult(id, await dataOf(api.POST("/webhooks/test-signature", { body: { webhookId: id } }))),
        ),
      ),
  });
  return (
    <>
      <ul
        aria-label="Tests"
        aria-live="polite"
        tabIndex={0}
        className="max-h-72 divide-y overflow-y-auto rounded-lg border text-sm"
      >
        {webhooks.map(({ id, code }) => (
          <TestRow key={id} code={code} execution={results[id]} />
        ))}
      </ul>
      {testing.error && <Callout tone="danger">{testing.error.message}</Callout>}
      <Button
        variant={Object.keys(results).length === 0 ? "primary" : "secondary"}
        icon={Send}
        busy={testing.isPending}
        className="self-start"
        onClick={() => testing.mutate()}
      >
        {webhooks.length === 1 ? "Send a test event" : "Send test events"}
      </Button>
    </>
  );
}

function TestRow({ code, execution }: { code: string; execution: TestResults[string] }): ReactNode {
  return (
    <li className="px-3 py-2.5">
      <div className="flex items-center gap-3">
        <span className="min-w-0 flex-1 truncate font-medium">{code}</span>
        {execution && <Outcome statusCode={execution.statusCode} error={execution.error} />}
        {!execution ? (
          <Badge icon={CircleDashed}>Not tested</Badge>
        ) : execution.error ? (
          <Badge tone="danger" icon={CircleX}>
            Failed
          </Badge>
        ) : (
          <Badge tone="success" icon={CircleCheck}>
            Accepted
          </Badge>
        )}
      </div>
      {execution?.error && <p className="mt-1 text-xs text-muted">{explainError(execution.error).cause}</p>}
    </li>
  );
}
