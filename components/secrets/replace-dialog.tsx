"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useRefresh } from "@/components/api/use-tenant-query";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Checkbox } from "@/components/ui/choice";
import { FormDialog } from "@/components/ui/form-dialog";
import { plural } from "@/components/ui/format";
import { broughtValues, NewValueFields, startingValues } from "./new-value-fields";
import { ReplaceEffects } from "./replace-effects";
import { RotationDialog } from "./rotation-dialog";
import { StartedBy } from "./rotation-notices";
import { listCodes, nameOf, signingNounOf } from "./secret-names";
import { useRotationOf, type Rotation } from "./use-rotations";
import type { Replacement, Secret } from "./use-secrets";

function describeUsers({ kind, usedBy }: Secret): string {
  if (kind === "refresh") return "The service behind the refresh URL verifies with it.";
  if (usedBy.length === 0) return "No webhook uses it.";
  return `This affects ${plural(usedBy.length, "webhook")}: ${listCodes(usedBy)}.`;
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
  const underWay = useRotationOf(secret);
  // One that appears later is a colleague's, or this dialog's own whose reply was lost. Neither is to be replaced.
  const [replaces] = useState(underWay?.id);
  const [started, setStarted] = useState<{ rotation: Rotation; generated?: string }>();
  const noun = signingNounOf(secret);
  const revoke = how === "revoke";
  const enabled = secret.usedBy.filter(({ status }) => status === "ENABLED");
  const offersPause = enabled.length > 0 && (revoke || secret.overlapSeconds === 0);

  const form = useApiForm(startingValues(secret), async (values) => {
    const pause = offersPause ? values.pause : undefined;
    const body = { secretId: secret.id, revoke, pause, replaces, ...broughtValues(secret, values) };
    const { rotation, generated } = await dataOf(api.POST("/rotations", { body })).finally(refresh);
    if (rotation) return setStarted({ rotation, generated });
    toast.success(`The new ${noun} is in use`);
    onClose();
  });

  if (started) return <RotationDialog {...started} onClose={onClose} />;
  const verb = revoke ? "Revoke" : "Rotate";
  return (
    <FormDialog
      title={`${verb} ${nameOf(secret)}?`}
      description={`${revoke ? `For a ${noun} that has leaked. ` : ""}${describeUsers(secret)}`}
      submitLabel={`${verb} ${noun}`}
      variant={revoke ? "danger" : "primary"}
      form={form}
      onClose={onClose}
    >
      {underWay && !form.busy && (
        <Callout
          tone="accent"
          title="A rotation is under way"
          action={<Button onClick={() => setStarted({ rotation: underWay })}>Continue it</Button>}
        >
          <StartedBy rotation={underWay} />
          {underWay.id === replaces && <p>Another new {noun} takes it back to its first step.</p>}
        </Callout>
      )}
      <ReplaceEffects secret={secret} how={how} />
      <NewValueFields secret={secret} form={form} revoke={revoke} />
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
