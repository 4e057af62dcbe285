"use client";

import { CircleCheck, CircleDashed, CircleX, Send } from "lucide-react";
import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { Outcome } from "@/components/deliveries/delivery-status";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { explainError } from "@/lib/wire/delivery-errors";
import type { Rotation } from "./use-rotations";

export function ReceiverTests({ rotation: { id, webhooks } }: { rotation: Rotation }): ReactNode {
  const testing = useAction(async (api) => {
    const test = (webhookId: string): Promise<Rotation> =>
      dataOf(api.POST("/rotations/{id}/test-signature", { params: { path: { id } }, body: { webhookId } }));
    await Promise.all(webhooks.map((webhook) => test(webhook.id)));
  });
  return (
    <>
      <ul
        aria-label="Tests"
        aria-live="polite"
        tabIndex={0}
        className="max-h-72 divide-y overflow-y-auto rounded-lg border text-sm"
      >
        {webhooks.map((webhook) => (
          <TestRow key={webhook.id} {...webhook} />
        ))}
      </ul>
      <Button
        variant={webhooks.some(({ lastTest }) => lastTest) ? "secondary" : "primary"}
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

function TestRow({ code, lastTest }: Rotation["webhooks"][number]): ReactNode {
  return (
    <li className="px-3 py-2.5">
      <div className="flex items-center gap-3">
        <span className="min-w-0 flex-1 truncate font-medium">{code}</span>
        {lastTest && <Outcome statusCode={lastTest.statusCode} error={lastTest.error} />}
        {!lastTest ? (
          <Badge icon={CircleDashed}>Not tested</Badge>
        ) : lastTest.error ? (
          <Badge tone="danger" icon={CircleX}>
            Failed
          </Badge>
        ) : (
          <Badge tone="success" icon={CircleCheck}>
            Accepted
          </Badge>
        )}
      </div>
      {lastTest?.error && <p className="mt-1 text-xs text-muted">{explainError(lastTest.error).cause}</p>}
    </li>
  );
}
