"use client";

import { useRef, useState, type ReactNode } from "react";
import type { ApiError } from "@/components/api/api-error";
import { dataOf, type Schemas } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogBody, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatExactTime } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { SecretValue } from "@/components/ui/secret-value";
import type { Role } from "@/lib/accounts/access/permissions";
import { describeMailFailure } from "./mail-failure";
import { RoleChoice } from "./role-choice";
import { useInvitations, useMembers, type Invitation } from "./use-members";

type Invitee = { email: string; role: Role };

/** With `again`, it starts from an open invitation, whose link the new one replaces. */
export function InviteDialog({ again, onClose }: { again?: Invitation; onClose: () => void }): ReactNode {
  const { api, name } = useTenant();
  const refresh = useRefresh();
  const [made, setMade] = useState<Schemas["NewInvitation"]>();
  const usualRole = useMembers().data?.data.length === 0 ? "OWNER" : "VIEWER";
  const invitations = useInvitations();
  const replaces = useRef(again?.id);
  const unansweredEmail = useRef<string>(undefined);
  const form = useApiForm<Invitee>({ email: again?.email ?? "", role: again?.role ?? usualRole }, async (body) => {
    const email = body.email.trim().toLowerCase();
    // A try that got no answer may have invited an address that has been corrected since.
    if (unansweredEmail.current && unansweredEmail.current !== email) {
      const open = (await invitations.refetch({ throwOnError: true })).data?.data;
      replaces.current = open?.find((other) => other.email === unansweredEmail.current)?.id ?? replaces.current;
    }
    const call = api.POST("/members", { body: { ...body, replaces: replaces.current } });
    call.catch(({ status }: ApiError) => status === 0 && (unansweredEmail.current = email));
    setMade(await dataOf(call));
    await refresh();
  });

  if (made) return <InvitationLink invitation={made} onDone={onClose} />;
  return (
    <FormDialog
      title={`Invite somebody to ${name}`}
      description={
        again
          ? `This makes a new link, and the one for ${again.email} stops working.`
          : "They become a member when they open the link."
      }
      submitLabel="Create invitation"
      form={form}
      onClose={onClose}
    >
      <Field label="E-mail" error={form.errorOf("email")}>
        <Input type="email" placeholder="name@example.com" autoComplete="off" {...form.register("email")} />
      </Field>
      <RoleChoice control={form.register("role")} error={form.errorOf("role")} />
    </FormDialog>
  );
}

function InvitationLink({
  invitation,
  onDone,
}: {
  invitation: Schemas["NewInvitation"];
  onDone: () => void;
}): ReactNode {
  const { id, email, mailed, url, expiresAt } = invitation;
  const failure = useInvitations().data?.data.find((open) => open.id === id)?.mailFailure;
  const description = !mailed
    ? `This installation sends no e-mail, so give the link to ${email} yourself.`
    : failure
      ? `${email} hasn't got it by e-mail.`
      : `${email} gets this link by e-mail. You can also pass it on yourself.`;
  return (
    <Dialog title={mailed && !failure ? "The invitation is on its way" : "Pass this link on"} description={description}>
      <DialogBody>
        {failure && <Callout tone={failure.willRetry ? "warning" : "danger"}>{describeMailFailure(failure)}</Callout>}
        <SecretValue label="Invitation link" value={url} />
        <p className="text-xs text-muted">
          It works once, until {formatExactTime(expiresAt)}, and can't be shown again.
        </p>
      </DialogBody>
      <DialogFooter>
        <Button variant="primary" onClick={onDone}>
          Done
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
