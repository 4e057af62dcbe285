"use client";

import { Play } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogBody, DialogFooter } from "@/components/ui/dialog";
import { plural } from "@/components/ui/format";
import { SecretValue } from "@/components/ui/secret-value";
import { Steps } from "@/components/ui/steps";
import { resumeWebhooks, type User } from "./pausing";
import { ReceiverTests, type TestResults } from "./receiver-tests";
import { nounOf } from "./secret-names";
import type { Replacement } from "./secret-requests";
import type { Secret } from "./use-secrets";

type Step = "Install" | "Test" | "Resume";

interface ChangeoverDialogProps {
  secret: Secret;
  how: Replacement;
  generated?: string;
  /** Those that were paused for this. No other is resumed. */
  paused: User[];
  onClose: () => void;
}

/** Install, test and resume, after a replacement with no overlap. Only its last step ends it. */
export function ChangeoverDialog({ secret, how, generated, paused, onClose }: ChangeoverDialogProps): ReactNode {
  const [step, setStep] = useState<Step>("Install");
  const [results, setResults] = useState<TestResults>({});
  const count = plural(paused.length, "webhook");
  const resuming = useAction((api) => resumeWebhooks(api, paused).then(onClose), `${count} resumed`);
  const steps: Step[] = paused.length > 0 ? ["Install", "Test", "Resume"] : ["Install", "Test"];
  const [previous, next] = [-1, 1].map((offset) => steps[steps.indexOf(step) + offset]);
  const noun = nounOf(secret);
  const receivers = secret.usedBy.length === 1 ? "the receiver" : "each receiver";
  const unproven = paused.filter(({ id }) => results[id]?.error !== null);
  const awaitsTest = step === "Test" && Object.keys(results).length === 0;
  const wording = {
    Install: {
      title: `Install the new ${noun}`,
      description: `Give it to ${receivers}, and remove the ${how === "revoke" ? "leaked" : "old"} one there.${secret.revealable ? "" : " It can never be shown again."}`,
    },
    Test: {
      title: `Test the new ${noun}`,
      description: "A test event goes out once, even while a webhook is paused. It never becomes a dead letter.",
    },
    Resume: { title: `Resume ${count}?`, description: "What has waited goes out in order." },
  };

  return (
    <Dialog {...wording[step]}>
      <DialogBody>
        <Steps steps={steps} current={step} />
        {step === "Install" && (
          <>
            {generated && <SecretValue value={generated} />}
            {paused.length > 0 ? (
              <Callout title={`${count} paused`}>Deliveries wait until you resume them in the last step.</Callout>
            ) : (
              <Callout tone="warning">Every request carries the new {noun} from now on.</Callout>
            )}
          </>
        )}
        {step === "Test" && (
          <ReceiverTests
            webhooks={secret.usedBy}
            results={results}
            onResult={(id, execution) => setResults((others) => ({ ...others, [id]: execution }))}
          />
        )}
        {step === "Resume" &&
          (unproven.length === 0 ? (
            <Callout tone="success">The test was accepted for every paused webhook.</Callout>
          ) : (
            <Callout tone="warning" title={`No test has passed for ${unproven.map(({ code }) => code).join(", ")}`}>
              If a receiver refuses the new {noun}, its waiting deliveries may become dead letters.
            </Callout>
          ))}
      </DialogBody>
      <DialogFooter>
        {previous && (
          <Button variant="ghost" className="mr-auto" onClick={() => setStep(previous)}>
            Back
          </Button>
        )}
        {step === "Resume" ? (
          <>
            <Button onClick={onClose}>Leave paused</Button>
            <Button variant="primary" icon={Play} busy={resuming.isPending} onClick={() => resuming.mutate()}>
              Resume
            </Button>
          </>
        ) : (
          <Button variant={awaitsTest ? "secondary" : "primary"} onClick={next ? () => setStep(next) : onClose}>
            {step === "Install" ? "I have installed it" : awaitsTest ? "Skip the test" : next ? "Continue" : "Done"}
          </Button>
        )}
      </DialogFooter>
    </Dialog>
  );
}
