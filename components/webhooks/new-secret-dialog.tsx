import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { useProfiles } from "@/components/profiles/use-profiles";
import { SecretDialog } from "@/components/ui/secret-dialog";

/** Shows the secret that a webhook was given just now, if it was given one. */
export function NewSecretDialog({
  webhook: { secret, publicKey, profile },
  onDone,
}: {
  webhook: Schemas["NewWebhook"];
  onDone: () => void;
}): ReactNode {
  const revealable = useProfiles().get(profile)?.secret?.revealable;
  const keeping = publicKey
    ? "It needn't be kept secret, and stays on the webhook's page."
    : revealable
      ? "Keep it like a password."
      : "It can never be shown again.";
  return (
    secret && (
      <SecretDialog
        title={publicKey ? "Save the public key" : "Save the signing secret"}
        description={`Your receiver uses it to check that each request is genuine. ${keeping}`}
        secret={secret}
        onDone={onDone}
      />
    )
  );
}
