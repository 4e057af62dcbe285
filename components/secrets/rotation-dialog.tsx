"use client";

import { Eye, Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { ApiError } from "@/components/api/api-error";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogBody, DialogFooter } from "@/components/ui/dialog";
import { formatShortTime, plural } from "@/components/ui/format";
import { SecretValue } from "@/components/ui/secret-value";
import { Steps } from "@/components/ui/steps";
import { ReceiverTests } from "./receiver-tests";
import { listCodes, nounOf } from "./secret-names";
import { useReveal } from "./use-reveal";
import { useRotationOf, useRotations, type Rotation } from "./use-rotations";

type Step = Rotation["step"];

const LABELS: Record<Step, string> = { install: "Install", test: "Test", resume: "Resume" };

interface RotationDialogProps {
  rotation: Rotation;
  /** Known only in the browser that started it. Any other reveals it. */
  generated?: string;
  onClose: () => void;
}

/** Leads through a stored rotation, and follows what others do to it meanwhile. */
export function RotationDialog({ rotation: opened, generated, onClose }: RotationDialogProps): ReactNode {
  const { isSuccess } = useRotations();
  const listed = useRotationOf(opened.secret);
  const hasEnded = isSuccess && !listed;
  if (!useTenant().can("manage") || hasEnded) {
    return (
      <Dialog
        title={hasEnded ? "This rotation has ended" : "You can no longer continue this rotation"}
        description={
          hasEnded
            ? "It was finished, or its secret was deleted. No webhook waits for it any more."
            : "Your role has changed. Any admin can pick it up."
        }
        onClose={generated ? undefined : onClose}
      >
        <DialogBody>{generated && <SecretValue value={generated} />}</DialogBody>
        <DialogFooter>
          <Button onClick={onClose}>Done</Button>
        </DialogFooter>
      </Dialog>
    );
  }
  // Ids sort by time. The list is the older of the two while it can't be loaded.
  const rotation = listed && listed.id >= opened.id ? listed : opened;
  const isNewer = rotation.id !== opened.id;
  return (
    <RotationSteps key={rotation.id} rotation={rotation} generated={isNewer ? undefined : generated} onClose={onClose}>
      {isNewer && (
        <Callout tone="warning" title={`The ${nounOf(rotation.secret)} was replaced again`}>
          Install the newest one, not the one that was here before.
        </Callout>
      )}
    </RotationSteps>
  );
}

function wordingOf({ secret, revoked, steps, webhooks }: Rotation, step: Step): { title: string; description: string } {
  const noun = nounOf(secret);
  if (step === "resume") {
    const count = plural(webhooks.filter(({ held }) => held).length, "webhook");
    return { title: `Resume ${count}?`, description: "What has waited goes out now." };
  }
  if (step === "test") {
    const description = "A test event goes out once, even while a webhook is paused. It never becomes a dead letter.";
    return { title: `Test the new ${noun}`, description };
  }
  const keeping = secret.publicKey
    ? "It needn't be kept secret."
    : secret.revealable
      ? "Keep it like a password."
      : "Once you finish, it can never be shown again.";
  if (steps.length > 1) {
    const receivers =
      secret.type === "OAUTH2" ? "the token server" : webhooks.length === 1 ? "the receiver" : "each receiver";
    const old = revoked ? "leaked" : "old";
    const description =
      secret.type === "MTLS"
        ? `See that ${receivers} trusts it, and no longer the ${old} one. The private key stays here.`
        : `Give it to ${receivers}, and remove the ${old} one there. ${keeping}`;
    return { title: `Install the new ${noun}`, description };
  }
  const [overlap] = secret.overlaps;
  const deadline = overlap
    ? `Install it on the receiver before ${formatShortTime(overlap.expiresAt)}, when the old one ends.`
    : "The old one has ended.";
  return { title: `Save the new ${noun}`, description: `${deadline} ${keeping}` };
}

function RotationSteps({
  rotation,
  generated,
  onClose,
  children,
}: RotationDialogProps & { children: ReactNode }): ReactNode {
  const { can } = useTenant();
  const { reveal, dialog: revealed } = useReveal();
  const { id, secret, steps, webhooks } = rotation;
  const params = { path: { id } };
  const noun = nounOf(secret);
  const shown = secret.publicKey ?? generated;
  const held = webhooks.filter((webhook) => webhook.held);
  const unproven = held.filter(({ lastTest }) => lastTest?.error !== null);

  // The stored step says where to start. A colleague who moves on doesn't take this screen along.
  const [chosen, choose] = useState(rotation.step);
  const step = steps.includes(chosen) ? chosen : (steps.at(-1) as Step);
  const [previous, next] = [-1, 1].map((offset) => steps[steps.indexOf(step) + offset]);
  const noting = useAction((api, step: Step) => dataOf(api.PATCH("/rotations/{id}", { params, body: { step } })));
  function goTo(wanted: Step): void {
    choose(wanted);
    // A lost reply is no reason to hold anybody back. A refusal is.
    noting.mutate(wanted, { onError: (error) => error instanceof ApiError && error.status > 0 && choose(step) });
  }
  const finishing = useAction(async (api, resume: boolean) => {
    const { resumed } = await dataOf(api.POST("/rotations/{id}/finish", { params, body: { resume } }));
    const waiting = resume ? held.filter((webhook) => !resumed.includes(webhook.id)) : [];
    if (resumed.length > 0) toast.success(`${plural(resumed.length, "webhook")} resumed`);
    if (waiting.length > 0) toast.info(`Still paused for another rotation: ${listCodes(waiting)}.`);
    onClose();
  });
  const awaitsTest = step === "test" && webhooks.every(({ lastTest }) => !lastTest);
  const forwardLabel = {
    install: next ? "I have installed it" : "I have saved it",
    test: awaitsTest ? "Skip the test" : next ? "Continue" : "Done",
    resume: "Resume",
  }[step];

  return (
    <Dialog {...wordingOf(rotation, step)} onClose={step === "install" && generated ? undefined : onClose}>
      <DialogBody>
        {steps.length > 1 && <Steps steps={steps.map((each) => LABELS[each])} current={LABELS[step]} />}
        {children}
        {step === "install" && (
          <>
            {shown && <SecretValue value={shown} revealed={!!secret.publicKey} />}
            {!shown && secret.type !== "MTLS" && can("reveal") && (
              <Button icon={Eye} className="self-start" onClick={() => reveal({ secret, rotationId: id })}>
                Reveal the new {noun}
              </Button>
            )}
            {held.length > 0 ? (
              <Callout title={`${plural(held.length, "webhook")} paused`}>
                Deliveries wait until you or another admin resume them in the last step.
              </Callout>
            ) : (
              next && <Callout tone="warning">Every request carries the new {noun} from now on.</Callout>
            )}
          </>
        )}
        {step === "test" && <ReceiverTests rotation={rotation} />}
        {step === "resume" &&
          (unproven.length === 0 ? (
            <Callout tone="success">The test was accepted for every paused webhook.</Callout>
          ) : (
            <Callout tone="warning" title={`No test has passed for ${listCodes(unproven)}`}>
              If a receiver refuses the new {noun}, its waiting deliveries may become dead letters.
            </Callout>
          ))}
      </DialogBody>
      <DialogFooter>
        <Button variant="ghost" className="mr-auto" onClick={previous ? () => goTo(previous) : onClose}>
          {previous ? "Back" : "Finish later"}
        </Button>
        {step === "resume" && (
          <Button disabled={finishing.isPending} onClick={() => finishing.mutate(false)}>
            Leave paused
          </Button>
        )}
        <Button
          variant={awaitsTest ? "secondary" : "primary"}
          icon={step === "resume" ? Play : undefined}
          busy={finishing.isPending}
          onClick={() => (next ? goTo(next) : finishing.mutate(true))}
        >
          {forwardLabel}
        </Button>
      </DialogFooter>
      {revealed}
    </Dialog>
  );
}
