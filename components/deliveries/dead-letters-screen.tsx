"use client";

import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { deadLetterColumns } from "./delivery-columns";
import { DeliveryList } from "./delivery-list";
import { useDeliveryFilters } from "./use-delivery-filters";

export function DeadLettersScreen(): ReactNode {
  return (
    <>
      <PageHeader
        title="Dead letters"
        description="Deliveries that were given up. Repair the receiver, then replay them."
      />
      <DeadLetterList />
    </>
  );
}

export function DeadLetterList({ webhookId }: { webhookId?: string }): ReactNode {
  const filters = useDeliveryFilters({ status: ["FAILED"], webhookId });
  const empty = (
    <EmptyState icon={CircleCheck} title="No dead letters">
      A delivery that runs out of retries waits here for 30 days, ready to be replayed.
    </EmptyState>
  );
  return <DeliveryList label="Dead letters" filters={filters} columns={deadLetterColumns(!webhookId)} empty={empty} />;
}
