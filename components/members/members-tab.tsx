"use client";

import { UserPlus, Users } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Avatar } from "@/components/shell/avatar";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Fact, Facts } from "@/components/ui/facts";
import { ListStates } from "@/components/ui/query-states";
import { RelativeTime } from "@/components/ui/relative-time";
import { Table, TwoLines, type Column } from "@/components/ui/table";
import { Invitations } from "./invitations";
import { InviteDialog } from "./invite-dialog";
import { MemberMenu } from "./member-menu";
import { ROLE_WORDS, useMembers, type Member } from "./use-members";

function columnsFor(members: readonly Member[], ownUserId: string | null): Column<Member>[] {
  return [
    {
      header: "Person",
      grow: true,
      cell: ({ name, email, userId }) => (
        <div className="flex items-center gap-3">
          <Avatar name={name} round />
          <div className="min-w-0">
            <TwoLines below={email}>
              {name} {userId === ownUserId && <span className="font-normal text-muted">(you)</span>}
            </TwoLines>
          </div>
        </div>
      ),
    },
    {
      header: "Role",
      cell: ({ role }) => <Badge tone={role === "OWNER" ? "accent" : "neutral"}>{ROLE_WORDS[role].label}</Badge>,
    },
    { header: "Joined", from: "sm", muted: true, cell: ({ createdAt }) => <RelativeTime time={createdAt} /> },
    { header: "Actions", actions: true, cell: (member) => <MemberMenu member={member} members={members} /> },
  ];
}

export function MembersTab(): ReactNode {
  const { can, me } = useTenant();
  const members = useMembers();
  const [inviting, setInviting] = useState(false);
  const invite = can("members") && (
    <Button variant="primary" icon={UserPlus} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <div className="flex flex-col gap-8">
      <Section
        title="Members"
        description="Owners and admins are the ones who hear of outages and leaks."
        actions={invite}
      >
        <ListStates
          query={members}
          empty={
            <EmptyState icon={Users} title="No members yet" action={invite}>
              Only the operator and portal links can open this tenant. Invite its first owner.
            </EmptyState>
          }
        >
          {(rows) => <Table label="Members" columns={columnsFor(rows, me.id)} rows={rows} />}
        </ListStates>
      </Section>
      {can("members") && <Invitations />}
      <Section title="Roles">
        <Facts className="grid-cols-1 sm:grid-cols-3">
          {Object.values(ROLE_WORDS).map(({ label, meaning }) => (
            <Fact key={label} label={label}>
              {meaning}
            </Fact>
          ))}
        </Facts>
      </Section>
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </div>
  );
}
