"use client";

import { UserCog, UserMinus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useEditForm } from "@/components/api/use-edit-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { useRefreshMe } from "@/components/shell/use-me";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { MenuItem, RowMenu } from "@/components/ui/menu";
import { RoleChoice } from "./role-choice";
import { isLastOwner, LAST_OWNER, OWNERS_ONLY, ROLE_WORDS, useMembers, type Member } from "./use-members";
import { WithdrawnInvitations } from "./withdrawn-invitations";

export function MemberMenu({ member, members }: { member: Member; members: readonly Member[] }): ReactNode {
  const { api, can, me, name } = useTenant();
  const refresh = useRefresh();
  const [open, setOpen] = useState<"role" | "remove">();
  const close = (): void => setOpen(undefined);
  if (!can("members")) return null;

  const rule = member.role === "OWNER" && !can("owners") ? OWNERS_ONLY : isLastOwner(member, members) && LAST_OWNER;
  return (
    <>
      <RowMenu label={`Actions for ${member.email}`}>
        <MenuItem icon={UserCog} disabled={Boolean(rule)} onSelect={() => setOpen("role")}>
          Change role
        </MenuItem>
        {member.userId !== me.id && (
          <MenuItem icon={UserMinus} danger disabled={Boolean(rule)} onSelect={() => setOpen("remove")}>
            Remove
          </MenuItem>
        )}
        {rule && <p className="-mx-1 mt-1 max-w-56 border-t px-3 pt-2 pb-1 text-xs text-muted">{rule}</p>}
      </RowMenu>
      {open === "role" && <RoleDialog member={member} onClose={close} />}
      {open === "remove" && (
        <ConfirmDialog
          title={`Remove ${member.name}?`}
          description={`${member.email} loses access to ${name} at once and is signed out. API keys that they made and secrets that they have seen keep working.`}
          confirmLabel="Remove member"
          onConfirm={() => dataOf(api.DELETE("/members/{id}", { params: { path: { id: member.id } } })).then(refresh)}
          onClose={close}
        >
          <WithdrawnInvitations member={member} role={null} />
        </ConfirmDialog>
      )}
    </>
  );
}

function RoleDialog({ member, onClose }: { member: Member; onClose: () => void }): ReactNode {
  const { api, me } = useTenant();
  const refresh = useRefresh();
  const refreshMe = useRefreshMe();
  const members = useMembers();
  const own = member.userId === me.id;
  const form = useEditForm(member, {
    valuesOf: ({ role }) => ({ role }),
    bodyOf: (values) => values,
    describe: (_field, { role }) => ROLE_WORDS[role].label,
    async save({ role, revision }): Promise<void> {
      if (role) {
        const { withdrawnInvitations: withdrawn } = await dataOf(
          api.PATCH("/members/{id}", { params: { path: { id: member.id } }, body: { role, revision } }),
        );
        // Somebody who has just made themselves a viewer may no longer ask for the invitations.
        await Promise.all([refreshMe(), own && role === "VIEWER" ? members.refetch() : refresh()]);
        toast.success("Role changed", {
          description: withdrawn.length > 0 ? `Invitations withdrawn: ${withdrawn.join(", ")}` : undefined,
        });
      }
      onClose();
    },
  });
  return (
    <FormDialog
      title={own ? "Change your own role" : `Change the role of ${member.name}`}
      description={
        own && !me.isOperator
          ? "It holds at once, and only somebody else can give you back what you give up."
          : "It holds at once, in every browser."
      }
      submitLabel="Change role"
      form={form}
      onClose={onClose}
    >
      <RoleChoice control={form.register("role")} error={form.errorOf("role")} />
      <WithdrawnInvitations member={member} role={form.watch("role")} />
    </FormDialog>
  );
}
