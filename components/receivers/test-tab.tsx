"use client";

import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { hasAccount } from "@/components/shell/use-me";
import { Callout } from "@/components/ui/callout";
import { useWebhook } from "@/components/webhooks/use-webhooks";
import { CheckUpCard } from "./check-up-card";
import { ListenCard } from "./listen-card";
import { SamplesCard } from "./samples-card";
import { TestEventCard } from "./test-event-card";

export function TestTab(): ReactNode {
  const { can, me } = useTenant();
  const webhook = useWebhook();
  return (
    <div className="@container flex flex-col gap-5">
      {can("manage") ? (
        <>
          <TestEventCard webhook={webhook} />
          {webhook.inbox && hasAccount(me) && <ListenCard webhook={webhook} />}
          <CheckUpCard webhook={webhook} />
        </>
      ) : (
        <Callout>An owner or admin can send a test event and run a check-up here.</Callout>
      )}
      <SamplesCard webhook={webhook} />
    </div>
  );
}
