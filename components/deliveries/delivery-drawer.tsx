"use client";

import { Maximize2 } from "lucide-react";
import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { ButtonLink } from "@/components/ui/button";
import { Drawer } from "@/components/ui/drawer";
import { useOpenRow } from "@/components/ui/open-row";
import { QueryStates } from "@/components/ui/query-states";
import { DeliveryDetail } from "./delivery-detail";
import { DeliveryStatus } from "./delivery-status";
import { ReplayButton } from "./replay-button";
import { useDelivery } from "./use-deliveries";

/** Shows the delivery that `?delivery=` names. Put it on any page with a table of deliveries. */
export function DeliveryDrawer(): ReactNode {
  const { href } = useTenant();
  const [id, open] = useOpenRow("delivery");
  if (!id) return null;
  const expand = (
    <ButtonLink
      variant="ghost"
      size="icon"
      icon={Maximize2}
      aria-label="Open as a page"
      title="Open as a page"
      href={href(`/history/${encodeURIComponent(id)}`)}
    />
  );
  return (
    <Drawer title="Delivery" actions={expand} onClose={() => open(null)}>
      <Content id={id} />
    </Drawer>
  );
}

function Content({ id }: { id: string }): ReactNode {
  return (
    <QueryStates query={useDelivery(id)}>
      {(delivery) => (
        <>
          <div className="mb-5 flex flex-wrap items-center gap-x-3 gap-y-2">
            <p className="min-w-0 text-xl font-semibold tracking-tight wrap-anywhere">{delivery.eventType}</p>
            <DeliveryStatus status={delivery.status} />
            <ReplayButton
              delivery={delivery}
              variant={delivery.status === "FAILED" ? "primary" : "secondary"}
              className="ml-auto"
            />
          </div>
          <DeliveryDetail delivery={delivery} />
        </>
      )}
    </QueryStates>
  );
}
