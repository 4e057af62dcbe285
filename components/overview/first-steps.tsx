"use client";

import { History, KeyRound, Plus, Send } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { dataOf, type Api } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { publishCommand, SAMPLE_EVENT } from "@/components/events/sample-event";
import { useTenant } from "@/components/shell/tenant-context";
import { Button, ButtonLink } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";

/** Publishes the sample event to a test inbox, making one if need be. Returns its webhook's id. */
async function deliverSample(api: Api): Promise<string> {
  const { data: enabled } = await dataOf(api.GET("/webhooks", { params: { query: { status: "ENABLED" } } }));
  // Short waits, so that a retry and a dead letter can be watched within a minute.
  const body = {
    inbox: true,
    description: "For trying things out",
    retryPolicy: "CUSTOM" as const,
    retryDelays: [5, 10],
  };
  const webhook = enabled.find(({ inbox }) => inbox) ?? (await dataOf(api.POST("/webhooks", { body })));
  await dataOf(api.POST("/events", { body: { ...SAMPLE_EVENT, webhookCode: webhook.code } }));
  return webhook.id;
}

export function FirstSteps(): ReactNode {
  const { can, href } = useTenant();
  if (!can("manage")) {
    return (
      <EmptyState icon={History} title="No deliveries yet">
        Figures appear here once an admin has added a webhook and an event has been published.
      </EmptyState>
    );
  }
  const newWebhook = (
    <ButtonLink icon={Plus} href={href("/webhooks/new")}>
      New webhook
    </ButtonLink>
  );
  if (!can("publish")) {
    return (
      <EmptyState icon={History} title="No deliveries yet" action={newWebhook}>
        Add the HTTPS address of your receiver, then try it from the webhook&apos;s Test tab.
      </EmptyState>
    );
  }
  return (
    <ol className="divide-y rounded-lg border shadow-xs">
      <Step
        number={1}
        title="See a delivery arrive"
        text="One click makes a test inbox, publishes an event and shows you the signed request. You need no server."
      >
        <SendFirstEvent />
      </Step>
      <Step
        number={2}
        title="Add your own receiver"
        text="Give its HTTPS address and the events that it wants. Signing and retries are already set."
      >
        {newWebhook}
      </Step>
      {can("api-keys") && (
        <Step
          number={3}
          title="Publish from your code"
          text="One request stores an event and sends it to every webhook that subscribes to its type."
        >
          <PublishCommand />
        </Step>
      )}
    </ol>
  );
}

function SendFirstEvent(): ReactNode {
  const { href } = useTenant();
  const router = useRouter();
  const sample = useAction(async (api) => router.push(href(`/webhooks/${await deliverSample(api)}/inbox`)));
  return (
    <Button variant="primary" icon={Send} busy={sample.isPending || sample.isSuccess} onClick={() => sample.mutate()}>
      Send a first event
    </Button>
  );
}

function PublishCommand(): ReactNode {
  const key = useAction((api) => dataOf(api.POST("/api-keys", { body: { name: "Quick start", scopes: ["publish"] } })));
  return (
    <>
      <div className="w-full">
        <CodeBlock nowrap title="Command" text={publishCommand(key.data?.key ?? "$HOOKWRIGHT_API_KEY")} />
      </div>
      {key.data ? (
        <p className="text-sm text-muted">
          The command holds a new key that can only publish. Copy it now: it isn&apos;t shown again.
        </p>
      ) : (
        <Button icon={KeyRound} busy={key.isPending} onClick={() => key.mutate()}>
          Fill in a new key
        </Button>
      )}
    </>
  );
}

function Step({
  number,
  title,
  text,
  children,
}: {
  number: number;
  title: string;
  text: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="grid grid-cols-1 gap-x-10 gap-y-4 p-4 sm:p-6 xl:grid-cols-[2fr_3fr]">
      <div className="flex gap-3">
        <span className="grid size-6 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent-ink">
          {number}
        </span>
        <div>
          <h2 className="font-semibold">{title}</h2>
          <p className="mt-1 text-sm text-muted">{text}</p>
        </div>
      </div>
      <div className="flex min-w-0 flex-col items-start justify-center gap-3 sm:max-xl:pl-9">{children}</div>
    </li>
  );
}
