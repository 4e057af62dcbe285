import type { ReactNode } from "react";
import { Switch } from "@/components/ui/choice";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input } from "@/components/ui/input";
import type { FieldsProps } from "./webhook-values";

export function LimitFields({ form, values }: FieldsProps): ReactNode {
  const { register, errorOf } = form;
  const pace = values.ordered ? "In order" : `${values.maxConcurrency} at once`;
  return (
    <Fold
      title="Limits and order"
      summary={values.rateLimitPerSecond ? `${pace}, ${values.rateLimitPerSecond} a second` : pace}
      hasError={form.hasError("maxConcurrency", "rateLimitPerSecond", "maxBodyBytes")}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Requests at once" hint="1 to 256." error={errorOf("maxConcurrency")}>
          <Input inputMode="numeric" {...register("maxConcurrency")} />
        </Field>
        <Field
          label="Requests per second"
          optional
          hint="Waiting for a turn uses no attempt."
          error={errorOf("rateLimitPerSecond")}
        >
          <Input inputMode="numeric" placeholder="No limit" {...register("rateLimitPerSecond")} />
        </Field>
      </div>
      <Field
        label="Largest body in bytes"
        hint="At most 6 MiB (6291456). A larger body becomes a dead letter, unsent."
        error={errorOf("maxBodyBytes")}
      >
        <Input inputMode="numeric" {...register("maxBodyBytes")} />
      </Field>
      <Switch
        label="Deliver in order"
        description="One at a time. A failing delivery holds back the rest."
        {...register("ordered")}
      />
      <Switch
        label="Store response bodies"
        description="Keeps the first 8 KiB of each answer in the history."
        {...register("storeResponse")}
      />
    </Fold>
  );
}
