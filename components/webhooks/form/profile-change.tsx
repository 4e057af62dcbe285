import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { RadioCard } from "@/components/ui/choice";
import { FieldGroup } from "@/components/ui/field";
import type { Profile } from "@/lib/wire/profiles/profile";
import type { FieldsProps } from "./webhook-values";

export function hasOwnSecret(profile: Profile | undefined): boolean {
  return profile?.secret?.owner === "webhook";
}

/** As far as the profiles tell. Only the server knows whether the secret itself fits. */
export function canKeepSecret(before: Profile | undefined, after: Profile | undefined): boolean {
  return hasOwnSecret(before) && hasOwnSecret(after) && before?.secret?.isKeyPair === after?.secret?.isKeyPair;
}

function nounOf({ secret }: Profile): string {
  return secret?.isKeyPair ? "key pair" : "signing secret";
}

function effectsOf(before: Profile, after: Profile): string {
  const lost = hasOwnSecret(before) ? `Its ${nounOf(before)} is deleted, and can't be brought back.` : "";
  if (!after.secret) return `${lost} Requests aren't signed.`;
  if (!hasOwnSecret(after)) return `${lost} The automation secret signs them.`;
  return canKeepSecret(before, after) ? "" : `${lost} It gets a new ${nounOf(after)}.`;
}

interface ProfileChangeProps extends Pick<FieldsProps, "form"> {
  before: Profile;
  after: Profile;
  children: ReactNode;
}

/** What saving another profile will do, and the choice of what becomes of the secret. */
export function ProfileChange({ form, before, after, children }: ProfileChangeProps): ReactNode {
  const keeping = [
    before.secret?.key === after.secret?.key
      ? "The receiver needs no new one."
      : `It must be readable as ${after.secret?.key}, and then gives another key.`,
    !after.secret?.revealable && !after.secret?.isKeyPair && "It can never be revealed again.",
  ];
  return (
    <>
      <Callout tone="warning" title={`Once you save, the receiver must understand the ${after.name} profile`}>
        Every request has the new format, retries too. A timeout or retry policy that was the old profile&apos;s becomes
        the new one&apos;s. {effectsOf(before, after)}
      </Callout>
      {canKeepSecret(before, after) && (
        <FieldGroup label={`Its ${nounOf(before)}`} className="sm:grid sm:grid-cols-2">
          <RadioCard
            value="keep"
            label="Keep it"
            description={keeping.filter(Boolean).join(" ")}
            {...form.register("secretChoice")}
          />
          <RadioCard
            value="new"
            label="Replace it"
            description="The old one ends at once, with no overlap."
            {...form.register("secretChoice")}
          />
        </FieldGroup>
      )}
      {children}
    </>
  );
}
