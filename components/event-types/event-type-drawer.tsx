"use client";

import { ArrowRight, Pencil, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { PublishButton } from "@/components/events/publish-button";
import { useTenant } from "@/components/shell/tenant-context";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Drawer } from "@/components/ui/drawer";
import { EventTypeDetails } from "./event-type-details";
import { EditEventTypeDialog } from "./event-type-dialog";
import { isReserved } from "./subscriptions";
import type { EventType } from "./use-event-types";

export function EventTypeDrawer({ type, onClose }: { type: EventType; onClose: () => void }): ReactNode {
  const { api, can, href } = useTenant();
  const refresh = useRefresh();
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const closeDialog = (): void => setDialog(undefined);
  const { id, name, example, refreshUrl, isPlatformType } = type;

  async function remove(): Promise<void> {
    await dataOf(api.DELETE("/event-types/{id}", { params: { path: { id } } }));
    onClose();
    await refresh();
  }

  return (
    <Drawer title="Event type" onClose={onClose}>
      <EventTypeDetails type={type}>
        <div className="flex flex-wrap gap-2">
          {!isReserved(name) && (
            <PublishButton variant="primary" draft={{ type: name, data: example ?? "{}" }}>
              {example ? "Publish the example" : "Publish an event"}
            </PublishButton>
          )}
          {!isReserved(name) && can("manage") && can("staff") && (
            <>
              <Button icon={Pencil} onClick={() => setDialog("edit")}>
                {isPlatformType ? "Set a refresh URL" : "Edit"}
              </Button>
              {!isPlatformType && (
                <Button icon={Trash2} onClick={() => setDialog("remove")}>
                  Remove
                </Button>
              )}
            </>
          )}
          <ButtonLink href={href(`/events?type=${encodeURIComponent(name)}`)}>
            Its events <ArrowRight />
          </ButtonLink>
        </div>
        {refreshUrl && (
          <Callout title="Fresh fields">
            Before each attempt, <code className="wrap-anywhere">{refreshUrl}</code> is asked for the members of the
            data that must be new. Its signing secret is under Secrets.
            {!can("manage") && " Only the URL's origin is shown to you."}
          </Callout>
        )}
      </EventTypeDetails>
      {dialog === "edit" && <EditEventTypeDialog type={type} onClose={closeDialog} />}
      {dialog === "remove" && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description={`Its description and example are erased${refreshUrl ? ", and its events go out without fresh fields from now on" : ""}. Its events and subscriptions stay, and the next event lists it again.`}
          confirmLabel="Remove event type"
          onConfirm={remove}
          onClose={closeDialog}
        />
      )}
    </Drawer>
  );
}
