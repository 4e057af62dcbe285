"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { historyColumns } from "@/components/deliveries/delivery-columns";
import { DeliveryDrawer } from "@/components/deliveries/delivery-drawer";
import { useDeliveries } from "@/components/deliveries/use-deliveries";
import { RotationNotices } from "@/components/secrets/rotation-notices";
import { useTenant } from "@/components/shell/tenant-context";
import { ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { ListStates } from "@/components/ui/query-states";
import { Table } from "@/components/ui/table";
import { Figures } from "./figures";
import { FirstSteps } from "./first-steps";
import { RotationsDue } from "./rotations-due";

export function OverviewScreen(): ReactNode {
  const { name, href } = useTenant();
  const recent = useDeliveries({ limit: 8 });
  const seeAll = (
    <ButtonLink variant="ghost" size="sm" href={href("/history")}>
      All history <ArrowRight />
    </ButtonLink>
  );
  const firstSteps = (
    <div className="flex flex-col gap-8">
      <FirstSteps />
      <RotationsDue />
    </div>
  );
  return (
    <>
      <PageHeader title="Overview" description={`How deliveries are going for ${name}.`} />
      <RotationNotices />
      <ListStates query={recent} empty={firstSteps}>
        {(rows) => (
          <div className="flex flex-col gap-8">
            <Figures />
            <Section title="Recent deliveries" actions={seeAll}>
              <Table label="Recent deliveries" columns={historyColumns(true)} rows={rows} />
            </Section>
          </div>
        )}
      </ListStates>
      <DeliveryDrawer />
    </>
  );
}
