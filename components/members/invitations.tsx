"use client";

import { MailPlus, Undo2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { cn } from "@/components/ui/class-names";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, type Column } from "@/components/ui/table";
import { InviteDialog } from "./invite-dialog";
import { describeMailFailure } from "./mail-failure";
import { OWNERS_ONLY, ROLE_WORDS, useInvitations, type Invitation } from "./use-members";

function addressCell({ email, mailFailure }: Invitation): ReactNode {
  return (
    <>
      <span className="block truncate font-medium">{email}</span>
      {mailFailure && (
        <span
          className={cn(
            "block text-xs wrap-anywhere whitespace-normal",
            mailFailure.willRetry ? "text-warning" : "text-danger",
          )}
        >
          {describeMailFailure(mailFailure)}
        </span>
      )}
    </>
  );
}

export function Invitations(): ReactNode {
  const { api, can } = useTenant();
  const refresh = useRefresh();
  const query = useInvitations();
  // Held here, not in the row: a new link replaces the row while its dialog still shows the link.
  const [renewing, setRenewing] = useState<Invitation>();
  const [withdrawing, setWithdrawing] = useState<Invitation>();

  function menu(invitation: Invitation): ReactNode {
    const barred = invitation.role === "OWNER" && !can("owners");
    return (
      <RowMenu label={`Actions for ${invitation.email}`}>
        <MenuItem icon={MailPlus} disabled={barred} onSelect={() => setRenewing(invitation)}>
          Invite again
        </MenuItem>
        <MenuItem icon={Undo2} danger disabled={barred} onSelect={() => setWithdrawing(invitation)}>
          Withdraw
        </MenuItem>
        {barred && <p className="-mx-1 mt-1 max-w-56 border-t px-3 pt-2 pb-1 text-xs text-muted">{OWNERS_ONLY}</p>}
      </RowMenu>
    );
  }
  const columns: Column<Invitation>[] = [
    { header: "E-mail", grow: true, cell: addressCell },
    { header: "Role", cell: ({ role }) => <Badge>{ROLE_WORDS[role].label}</Badge> },
    { header: "Expires", from: "sm", muted: true, cell: ({ expiresAt }) => <RelativeTime time={expiresAt} /> },
    { header: "Actions", actions: true, cell: menu },
  ];

  return (
    <Section title="Open invitations">
      <ListStates
        query={query}
        empty={
          <p className="rounded-lg border bg-sunken px-4 py-3 text-sm text-muted">
            None. An invitation waits here until its link is opened.
          </p>
        }
      >
        {(rows) => <Table label="Open invitations" columns={columns} rows={rows} />}
      </ListStates>
      {renewing && <InviteDialog again={renewing} onClose={() => setRenewing(undefined)} />}
      {withdrawing && (
        <ConfirmDialog
          title="Withdraw this invitation?"
          description={`The link for ${withdrawing.email} stops working.`}
          confirmLabel="Withdraw invitation"
          onConfirm={() =>
            dataOf(api.DELETE("/invitations/{id}", { params: { path: { id: withdrawing.id } } })).then(refresh)
          }
          onClose={() => setWithdrawing(undefined)}
        />
      )}
    </Section>
  );
}
