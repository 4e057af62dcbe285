"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Checkbox } from "@/components/ui/choice";
import { FormDialog } from "@/components/ui/form-dialog";
import { formatShortTime, plural } from "@/components/ui/format";
import { SecretDialog } from "@/components/ui/secret-dialog";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";
import { ChangeoverDialog } from "./changeover-dialog";
import { broughtValues, NewValueFields, startingValues } from "./new-value-fields";
import { pauseAndReplace, type User } from "./pausing";
import { ReplaceEffects } from "./replace-effects";
import { nameOf, nounOf } from "./secret-names";
import { replaceSecret, type Replaced, type Replacement } from "./secret-requests";
import type { Secret } from "./use-secrets";

const MOST_NAMED = 5;

function describeUsers(users: User[]): string {
  if (users.length === 0) return "No webhook uses it.";
  const named = users.slice(0, MOST_NAMED).map(({ code }) => code);
  const more = users.length > MOST_NAMED ? ` and ${users.length - MOST_NAMED} more` : "";
  return `This affects ${plural(users.length, "webhook")}: ${named.join(", ")}${more}.`;
}

interface ReplaceDialogProps {
  secret: Secret;
  how: Replacement;
  onClose: () => void;
}

/** Rotates or revokes any kind of secret, then leads through what has to follow. */
export function ReplaceDialog({ secret, how, onClose }: ReplaceDialogProps): ReactNode {
  const { api } = useTenant();
  const refresh = useRefresh();
  const [replaced, setReplaced] = useState<Replaced & { paused: User[] }>();
  const { usedBy } = secret;
  const noun = nounOf(secret);
  const needsChangeover = usedBy.length > 0 && (how === "revoke" || secret.overlapSeconds === 0);
  const enabled = usedBy.filter(({ status }) => status === "ENABLED");
  const offersPause = needsChangeover && enabled.length > 0;

  const form = useApiForm(startingValues(secret), async (values) => {
    const body = broughtValues(secret, values);
    const toPause = offersPause && values.pause ? usedBy : [];
    const result = await pauseAndReplace(api, toPause, () => replaceSecret(api, secret, how, body)).finally(
      () => void refresh(),
    );
    if (needsChangeover || result.generated) return setReplaced(result);
    toast.success(`The new ${noun} is in use`);
    onClose();
  });
  useLeaveWarning(form.busy || replaced !== undefined);

  if (replaced && needsChangeover) {
    return <ChangeoverDialog secret={secret} how={how} {...replaced} onClose={onClose} />;
  }
  if (replaced?.generated) {
    const { generated, previousExpiresAt } = replaced;
    const deadline =
      previousExpiresAt &&
      `Install it on the receiver before ${formatShortTime(previousExpiresAt)}, when the old one ends.`;
    return (
      <SecretDialog
        title={`Save the new ${noun}`}
        description={`${deadline ?? "The old one has ended."} ${secret.revealable ? "Keep it like a password." : "It can never be shown again."}`}
        secret={generated}
        onDone={onClose}
      />
    );
  }
  const verb = how === "rotate" ? "Rotate" : "Revoke";
  return (
    <FormDialog
      title={`${verb} ${nameOf(secret)}?`}
      description={`${how === "revoke" ? `For a ${noun} that has leaked. ` : ""}${secret.kind === "refresh" ? "The service behind the refresh URL verifies with it." : describeUsers(usedBy)}`}
      submitLabel={`${verb} ${noun}`}
      variant={how === "revoke" ? "danger" : "primary"}
      form={form}
      // Closing now would lose the new value, and leave the webhooks paused.
      onClose={() => form.busy || onClose()}
    >
      <ReplaceEffects secret={secret} how={how} />
      <NewValueFields secret={secret} form={form} />
      {offersPause && (
        <Checkbox
          label={`Pause ${plural(enabled.length, "webhook")} first`}
          description={`Deliveries wait while you install and test the new ${noun}, so that refusals don't turn them into dead letters.`}
          {...form.register("pause")}
        />
      )}
    </FormDialog>
  );
}
