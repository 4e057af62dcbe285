"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { Callout } from "@/components/ui/callout";
import { RelativeTime } from "@/components/ui/relative-time";
import { useTenant } from "./tenant-context";

const POLL_INTERVAL_MS = 15_000;

export function DeliveryHealthBanner(): ReactNode {
  const { me } = useTenant();
  return (
    <>
      <WebhookHealth />
      {me.isOperator && <MailHealth />}
    </>
  );
}

function WebhookHealth(): ReactNode {
  const { data: trouble } = useQuery({
    queryKey: ["delivery-health"],
    // Here a 503 is an answer, not a failure to get one.
    queryFn: async () => (await accountApi.GET("/health/delivery")).error?.error.message ?? null,
    refetchInterval: POLL_INTERVAL_MS,
  });
  if (!trouble) return null;
  return (
    <Callout tone="danger" title="Deliveries are held up" className="mb-6">
      {trouble}
    </Callout>
  );
}

function MailHealth(): ReactNode {
  const { data } = useQuery({
    queryKey: ["mail-health"],
    queryFn: () => dataOf(accountApi.GET("/health/mail")),
    refetchInterval: POLL_INTERVAL_MS,
  });
  if (!data?.failure) return null;
  return (
    <Callout tone="warning" title="E-mail isn't going out" className="mb-6">
      <p>
        The last try failed <RelativeTime time={data.failure.failedAt} />: {data.failure.reason}
      </p>
      <p>
        Check <code>SMTP_URL</code>, <code>MAIL_FROM</code> and the mail server. Each e-mail is retried for about a day,
        and this notice ends when one goes out.
      </p>
    </Callout>
  );
}
