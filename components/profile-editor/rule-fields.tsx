import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input, Select } from "@/components/ui/input";
import { RETRY_POLICY_LABELS } from "@/components/webhooks/retry-policy-labels";
import type { EditorProps } from "./profile-values";
import { optionsOf } from "./signature-fields";

export function SecretFields({ form: { register }, values, problemOf }: EditorProps): ReactNode {
  const [signature] = values.signature;
  if (!signature) return null;
  const isKeyPair = signature.algorithm === "ed25519";
  return (
    <Fold
      title={isKeyPair ? "Keys" : "Secrets"}
      summary={`Overlap of ${values.overlapSeconds}`}
      hasError={["overlapSeconds", "secret.prefix", "secret.bytes"].some(problemOf)}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field
          label="Overlap"
          hint="How long the old one still signs after a rotation, up to 30 d."
          error={problemOf("overlapSeconds")}
        >
          <Input code {...register("overlapSeconds")} />
        </Field>
        <Field
          label="Prefix"
          optional
          hint={isKeyPair ? "Starts each public key." : "Starts each generated secret, such as whsec_."}
          error={problemOf("secret.prefix")}
        >
          <Input code {...register("secret.prefix")} />
        </Field>
        {!isKeyPair && (
          <Field label="Random bytes" hint="In a generated secret, 24 to 64." error={problemOf("secret.bytes")}>
            <Input inputMode="numeric" {...register("secret.bytes")} />
          </Field>
        )}
        {signature.key === "text" && (
          <Field label="Those bytes as">
            <Select {...register("secret.encoding")}>
              {optionsOf({ hex: "Hex", base64: "Base64", base64url: "Base64url" })}
            </Select>
          </Field>
        )}
      </div>
      {!isKeyPair && (
        <>
          <Checkbox
            label="Admins can reveal a secret"
            description="Without this, one is shown only when it is made. Turning it on again brings none back."
            {...register("secret.revealable")}
          />
          <Checkbox
            label="Refuse short secrets"
            description="One that is brought along then needs 16 characters, or 24 decoded bytes. Otherwise 8 characters do."
            {...register("secret.strict")}
          />
        </>
      )}
    </Fold>
  );
}

export function DeliveryFields({ form: { register }, values, problemOf }: EditorProps): ReactNode {
  return (
    <Fold
      title="Retries and timeout"
      summary={`${RETRY_POLICY_LABELS[values.retryPolicy]}, ${values.timeoutSeconds} s`}
      hasError={["timeoutSeconds", "retryDelays", "finalStatuses", "finalErrors"].some(problemOf)}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Retry policy" hint="For new webhooks.">
          <Select {...register("retryPolicy")}>{optionsOf(RETRY_POLICY_LABELS)}</Select>
        </Field>
        <Field label="Timeout in seconds" hint="For new webhooks, 1 to 60." error={problemOf("timeoutSeconds")}>
          <Input inputMode="numeric" {...register("timeoutSeconds")} />
        </Field>
      </div>
      {values.retryPolicy === "CUSTOM" && (
        <Field
          label="Waits between attempts"
          hint="With commas between. Blank means no retry."
          error={problemOf("retryDelays")}
        >
          <Input code {...register("retryDelays")} />
        </Field>
      )}
      <Field
        label="Statuses that are never retried"
        optional
        hint="Such as 404, 410, 420-424 or 4xx."
        error={problemOf("finalStatuses")}
      >
        <Input code {...register("finalStatuses")} />
      </Field>
      <Field
        label="Errors that are never retried"
        optional
        hint="As the history names them, such as blocked_private_address."
        error={problemOf("finalErrors")}
      >
        <Input code {...register("finalErrors")} />
      </Field>
      <Checkbox
        label="A 410 disables the webhook"
        description="If 410 is among the statuses above."
        {...register("disablesWhenGone")}
      />
      <Checkbox
        label="Ease off a receiver in trouble"
        description="Follow Retry-After, and send only probes after many failures in a row."
        {...register("yieldsToReceiver")}
      />
      <Checkbox label="Store response bodies" description="For new webhooks." {...register("storeResponse")} />
    </Fold>
  );
}
