"use client";

import { useParams } from "next/navigation";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { PageHeader } from "@/components/ui/page-header";
import { QueryStates } from "@/components/ui/query-states";
import { DeliveryDetail } from "./delivery-detail";
import { DeliveryStatus } from "./delivery-status";
import { useHistoryTitle } from "./history-screen";
import { ReplayButton } from "./replay-button";
import { useDelivery } from "./use-deliveries";

export function DeliveryScreen(): ReactNode {
  const { href } = useTenant();
  const historyTitle = useHistoryTitle();
  const query = useDelivery(useParams<{ deliveryId: string }>().deliveryId);
  return (
    <QueryStates query={query}>
      {(delivery) => (
        <>
          <PageHeader
            title={delivery.eventType}
            badge={<DeliveryStatus status={delivery.status} />}
            parent={{ label: historyTitle, href: href("/history") }}
            actions={
              <ReplayButton delivery={delivery} variant={delivery.status === "FAILED" ? "primary" : "secondary"} />
            }
          />
          <DeliveryDetail delivery={delivery} />
        </>
      )}
    </QueryStates>
  );
}
