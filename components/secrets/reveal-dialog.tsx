"use client";

import { EyeOff } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { Button } from "@/components/ui/button";
import { Dialog, DialogBody, DialogFooter } from "@/components/ui/dialog";
import { ProgressBar } from "@/components/ui/progress-bar";
import { SecretValue } from "@/components/ui/secret-value";
import { useNow } from "@/components/ui/use-now";
import type { Secret } from "./use-secrets";

const SHOWN_SECONDS = 30;

export type RevealedValues = Partial<
  Record<"secret" | "value" | "username" | "password" | "clientSecret" | "privateKey", string>
>;

const LABELS: Partial<Record<string, string>> = {
  username: "User name",
  password: "Password",
  clientSecret: "Client secret",
  privateKey: "Private key",
};

interface RevealDialogProps {
  secret: Secret;
  values: RevealedValues;
  onClose: () => void;
}

export function RevealDialog({ secret, values, onClose }: RevealDialogProps): ReactNode {
  // By the clock, not by a timer, which stands still while a laptop sleeps.
  const now = useNow();
  const [shownAt] = useState(now);
  const secondsLeft = SHOWN_SECONDS - (now - shownAt) / 1000;
  useEffect(() => {
    if (secondsLeft <= 0) onClose();
  }, [secondsLeft, onClose]);
  useEffect(() => {
    // The browser may keep a page as it was left, for its Back button.
    const hide = (): void => flushSync(onClose);
    addEventListener("pagehide", hide);
    return () => removeEventListener("pagehide", hide);
  }, [onClose]);

  if (secondsLeft <= 0) return null;
  return (
    <Dialog
      title={secret.kind === "webhook" ? `Signing secret of ${secret.name}` : secret.name}
      description="Keep it like a password. The audit log records that you revealed it."
      onClose={onClose}
    >
      <DialogBody>
        {Object.entries(values).map(([name, value]) => (
          <SecretValue key={name} label={LABELS[name]} value={value} revealed />
        ))}
        <div className="space-y-2">
          <ProgressBar label="Seconds left" value={secondsLeft} max={SHOWN_SECONDS} />
          <p role="timer" className="text-xs text-muted tabular-nums">
            Hidden again in {secondsLeft} s
          </p>
        </div>
      </DialogBody>
      <DialogFooter>
        <Button icon={EyeOff} onClick={onClose}>
          Hide now
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
