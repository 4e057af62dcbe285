"use client";

import { Eraser } from "lucide-react";
import { useParams } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/card";
import { formatExactTime } from "@/components/ui/format";
import { PageHeader } from "@/components/ui/page-header";
import { Payload } from "@/components/ui/payload";
import { QueryStates } from "@/components/ui/query-states";
import { EraseDataDialog } from "./erase-data-dialog";
import { EventDeliveries } from "./event-deliveries";
import { EventFacts } from "./event-facts";
import { SkippedWebhooks } from "./skipped-webhooks";
import { useEvent } from "./use-event";

export function EventScreen(): ReactNode {
  const { href, can } = useTenant();
  const [erasing, setErasing] = useState(false);
  const query = useEvent(useParams<{ id: string }>().id);
  return (
    <QueryStates query={query}>
      {(event) => (
        <>
          <PageHeader
            title={event.type}
            parent={{ label: "Events", href: href("/events") }}
            actions={
              can("manage") &&
              can("staff") &&
              !event.erasedAt && (
                <Button icon={Eraser} onClick={() => setErasing(true)}>
                  Erase data
                </Button>
              )
            }
          />
          {erasing && <EraseDataDialog eventId={event.id} eventType={event.type} onClose={() => setErasing(false)} />}
          <div className="flex flex-col gap-8">
            <EventFacts event={event} />
            <EventDeliveries eventId={event.id} />
            <SkippedWebhooks event={event} />
            <Section title="Payload">
              {event.erasedAt ? (
                <Callout>The data was erased on {formatExactTime(event.erasedAt)}.</Callout>
              ) : (
                <Payload title="Data" text={event.data} />
              )}
            </Section>
          </div>
        </>
      )}
    </QueryStates>
  );
}
