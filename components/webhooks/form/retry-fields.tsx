import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input, Select } from "@/components/ui/input";
import { RETRY_LIMITS, RETRY_POLICY_NAMES, retryFieldOf } from "@/lib/wire/retry-policies";
import { RETRY_POLICY_LABELS } from "../retry-policy-labels";
import type { FieldsProps } from "./webhook-values";

export function RetryFields({ form, values }: FieldsProps): ReactNode {
  const { register, errorOf } = form;
  const tunedBy = retryFieldOf(values.retryPolicy);
  return (
    <Fold
      title="Retries and timeout"
      summary={`${RETRY_POLICY_LABELS[values.retryPolicy]}, ${values.timeoutSeconds} s`}
      hasError={form.hasError("retryPolicy", "maxRetries", "retryDelays", "timeoutSeconds")}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Retry policy" error={errorOf("retryPolicy")}>
          <Select {...register("retryPolicy")}>
            {RETRY_POLICY_NAMES.map((name) => (
              <option key={name} value={name}>
                {RETRY_POLICY_LABELS[name]}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Timeout in seconds" hint="1 to 60, for the whole request." error={errorOf("timeoutSeconds")}>
          <Input inputMode="numeric" {...register("timeoutSeconds")} />
        </Field>
      </div>
      {tunedBy === "maxRetries" && (
        <Field
          label="Retries"
          hint={`At most ${RETRY_LIMITS.maxRetries}, after the first attempt.`}
          error={errorOf("maxRetries")}
        >
          <Input inputMode="numeric" {...register("maxRetries")} />
        </Field>
      )}
      {tunedBy === "retryDelays" && (
        <Field
          label="Waits between attempts"
          hint={`Up to ${RETRY_LIMITS.delayCount}, each 1 s to 7 d, with commas between. Blank means no retry.`}
          error={errorOf("retryDelays")}
        >
          <Input code {...register("retryDelays")} />
        </Field>
      )}
    </Fold>
  );
}
