import { useState, type ReactNode } from "react";
import { useProfiles } from "@/components/profiles/use-profiles";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input, PasswordInput, Select } from "@/components/ui/input";
import { profileDefaults, type FieldsProps } from "./webhook-values";

export function SigningFields({ form, values, editing }: FieldsProps): ReactNode {
  const { register, errorOf } = form;
  const profiles = useProfiles();
  const profile = profiles.get(values.profile);
  const hasOwnSecret = profile?.secret?.owner === "webhook";
  const [applied, setApplied] = useState(profileDefaults(profile));

  /** A field that no longer holds the default which it was given is the person's own choice, and stays. */
  function applyDefaults(): void {
    const defaults = profileDefaults(profiles.get(form.getValues("profile")));
    for (const name of Object.keys(defaults) as (keyof typeof defaults)[]) {
      if (form.getValues(name) !== applied[name]) continue;
      form.setValue(name, defaults[name]);
      setApplied((others) => ({ ...others, [name]: defaults[name] }));
    }
  }

  return (
    <Fold
      title="Format and signing"
      summary={`${values.profile} profile`}
      hasError={form.hasError("profile", "brand", "secret")}
    >
      <Field label="Profile" hint={profile?.description} error={errorOf("profile")}>
        {editing ? (
          <Input disabled value={values.profile} />
        ) : (
          <Select {...register("profile", { onChange: applyDefaults })}>
            {[...new Set([...profiles.keys(), values.profile])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        )}
      </Field>
      <Field label="Brand" hint="Names the user agent and the profile's headers." error={errorOf("brand")}>
        <Input code {...register("brand")} />
      </Field>
      {!editing && (hasOwnSecret || values.secret !== "") && (
        <Field
          label="Signing secret"
          optional
          hint={
            hasOwnSecret
              ? "Bring the one that your receiver already has, or leave it blank and one is generated."
              : "This profile gives a webhook no secret of its own. Clear this, or choose another profile."
          }
          error={errorOf("secret")}
        >
          <PasswordInput code {...register("secret")} />
        </Field>
      )}
    </Fold>
  );
}
