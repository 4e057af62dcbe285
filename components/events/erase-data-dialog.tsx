"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";

interface EraseDataDialogProps {
  eventId: string;
  eventType: string;
  onClose: () => void;
}

export function EraseDataDialog({ eventId, eventType, onClose }: EraseDataDialogProps): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();

  async function erase(): Promise<void> {
    await dataOf(api.DELETE("/events/{id}/data", { params: { path: { id: eventId } } }));
    await refresh();
    toast.success("The event's data was erased.");
  }

  return (
    <ConfirmDialog
      title={`Erase the data of this ${eventType} event?`}
      description="This can't be undone. Receivers keep what they have already got."
      confirmLabel="Erase data"
      onConfirm={erase}
      onClose={onClose}
    >
      <ul className="list-disc space-y-1 pl-5 text-sm">
        <li>Its data goes, with the responses to it and its requests in test inboxes.</li>
        <li>Deliveries that are waiting end unsent, and none can be replayed.</li>
        <li>Its type, times, tags and idempotency key stay, as does the record of each attempt.</li>
      </ul>
    </ConfirmDialog>
  );
}
