"use client";

import { useState, type ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useWithoutPolling } from "@/components/api/use-without-polling";
import { isLastOwner, LAST_OWNER, useMembers } from "@/components/members/use-members";
import { WithdrawnInvitations } from "@/components/members/withdrawn-invitations";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";

export function LeaveTenant(): ReactNode {
  const { id, name, me } = useTenant();
  const members = useMembers().data?.data ?? [];
  const withoutPolling = useWithoutPolling();
  const [asking, setAsking] = useState(false);
  const own = members.find(({ userId }) => userId === me.id);
  if (!own) return null;

  const held = isLastOwner(own, members);
  const consequence = me.isOperator
    ? "You stop getting its e-mail. As the operator you can still open it."
    : "You lose access at once, and need a new invitation to come back.";
  async function leave(): Promise<void> {
    await dataOf(accountApi.DELETE("/me/tenants/{id}", { params: { path: { id } } }));
    location.assign("/");
    // Pending until the next page has loaded: this one has nothing left that it may ask for.
    await new Promise(() => {});
  }
  return (
    <Card
      title="Leave this tenant"
      description={held ? LAST_OWNER : consequence}
      actions={
        <Button disabled={held} onClick={() => setAsking(true)}>
          Leave
        </Button>
      }
    >
      {asking && (
        <ConfirmDialog
          title={`Leave ${name}?`}
          description={consequence}
          confirmLabel="Leave tenant"
          onConfirm={() => withoutPolling(leave)}
          onClose={() => setAsking(false)}
        >
          <WithdrawnInvitations member={own} role={null} />
        </ConfirmDialog>
      )}
    </Card>
  );
}
