import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input, PasswordInput, Select } from "@/components/ui/input";
import { PROFILE_NAMES, PROFILES } from "@/lib/wire/profiles";
import type { FieldsProps } from "./webhook-form";
import { profileDefaults } from "./webhook-values";

export function SigningFields({ form, values, editing }: FieldsProps): ReactNode {
  const { register, errorOf } = form;
  const profile = PROFILES[values.profile];

  function applyDefaults(): void {
    const { timeoutSeconds, retryPolicy, storeResponse } = profileDefaults(form.getValues("profile"));
    form.setValue("timeoutSeconds", timeoutSeconds);
    form.setValue("retryPolicy", retryPolicy);
    form.setValue("storeResponse", storeResponse);
  }

  return (
    <Fold
      title="Format and signing"
      summary={`${values.profile} profile`}
      hasError={form.hasError("profile", "brand", "secret")}
    >
      <Field label="Profile" hint={`${profile.purpose} It can't be changed later.`} error={errorOf("profile")}>
        {editing ? (
          <Input disabled value={values.profile} />
        ) : (
          <Select {...register("profile", { onChange: applyDefaults })}>
            {PROFILE_NAMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Brand" hint="Names the user agent and the profile's headers." error={errorOf("brand")}>
        <Input code {...register("brand")} />
      </Field>
      {!editing && profile.secret?.owner === "webhook" && (
        <Field
          label="Signing secret"
          optional
          hint="Bring the one that your receiver already has, or leave it blank and one is generated."
          error={errorOf("secret")}
        >
          <PasswordInput code {...register("secret")} />
        </Field>
      )}
    </Fold>
  );
}
