"use client";

import { Play } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { plural } from "@/components/ui/format";
import { WebhookLinks } from "@/components/webhooks/webhook-links";
import { useRecordedPauses } from "./paused-record";
import { resumeWebhooks } from "./pausing";
import type { Secret } from "./use-secrets";

/** Stays until the webhooks that were paused to replace one of these secrets are resumed. */
export function StillPausedNotice({ secrets }: { secrets: readonly Secret[] }): ReactNode {
  const recorded = useRecordedPauses();
  const users = new Map(secrets.flatMap(({ usedBy }) => usedBy.map((user) => [user.id, user] as const)));
  const paused = [...users.values()].filter(({ id, status }) => status === "PAUSED" && recorded.has(id));
  const count = plural(paused.length, "webhook");
  const resuming = useAction((api) => resumeWebhooks(api, paused), "Deliveries resumed");
  if (paused.length === 0) return null;
  const resume = (
    <Button icon={Play} busy={resuming.isPending} onClick={() => resuming.mutate()}>
      Resume {count}
    </Button>
  );
  return (
    <Callout
      tone="warning"
      title={`${count} still paused after a secret was replaced`}
      action={resume}
      className="mb-6"
    >
      <p>
        Nothing is delivered to <WebhookLinks webhooks={paused} /> until you resume.
      </p>
    </Callout>
  );
}
