"use client";

import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { RelativeTime } from "@/components/ui/relative-time";
import { RotationDialog } from "./rotation-dialog";
import { listCodes, nameOf, nounOf } from "./secret-names";
import { useRotations, type Rotation } from "./use-rotations";
import { holderOf, type Secret } from "./use-secrets";

/** A notice for each rotation that is under way, or for those whose secret `concerns` picks. */
export function RotationNotices({ concerns }: { concerns?: (secret: Secret) => boolean }): ReactNode {
  const { can } = useTenant();
  const rotations = useRotations().data?.data.filter(({ secret }) => concerns?.(secret) ?? true) ?? [];
  const [open, setOpen] = useState<Rotation>();
  return (
    <>
      {rotations.map((rotation) => {
        const { secret, step, webhooks } = rotation;
        const held = webhooks.filter((webhook) => webhook.held);
        const pickUp = can("manage") && (
          <Button variant="primary" onClick={() => setOpen(rotation)}>
            Continue rotation
          </Button>
        );
        return (
          <Callout
            key={holderOf(secret)}
            tone={held.length > 0 ? "warning" : "accent"}
            title={`A rotation of ${nameOf(secret)} is under way`}
            action={pickUp}
            className="mb-4"
          >
            <p>
              Next: {step === "resume" ? step : `${step} the new ${nounOf(secret)}`}.
              {held.length > 0 && ` Paused until it is finished: ${listCodes(held)}.`}
            </p>
            <StartedBy rotation={rotation} />
          </Callout>
        );
      })}
      {open && <RotationDialog rotation={open} onClose={() => setOpen(undefined)} />}
    </>
  );
}

export function StartedBy({ rotation: { startedAt, startedBy } }: { rotation: Rotation }): ReactNode {
  return (
    <p aria-live="off">
      Started <RelativeTime time={startedAt} />
      {startedBy && ` by ${startedBy}`}.
    </p>
  );
}

/** For whatever would make a webhook send before the rotation that holds it is finished. */
export function HeldWarning({ rotation: { secret } }: { rotation: Rotation }): ReactNode {
  return (
    <Callout tone="warning" title={`It is paused for a rotation of ${nameOf(secret)}`}>
      Unless its receiver has the new {nounOf(secret)}, what has waited may become dead letters.
    </Callout>
  );
}
