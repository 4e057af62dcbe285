import { useState, type ReactNode } from "react";
import { ProfileOptions } from "@/components/profiles/profile-options";
import { useProfiles } from "@/components/profiles/use-profiles";
import { Field } from "@/components/ui/field";
import { Fold } from "@/components/ui/fold";
import { Input, PasswordInput, Select } from "@/components/ui/input";
import { canKeepSecret, hasOwnSecret, ProfileChange } from "./profile-change";
import { profileDefaults, type FieldsProps } from "./webhook-values";

export function SigningFields({ form, values, editing }: FieldsProps): ReactNode {
  const { register, errorOf } = form;
  const profiles = useProfiles();
  const profile = profiles.get(values.profile);
  const saved = profiles.get(form.formState.defaultValues?.profile ?? "");
  const [applied, setApplied] = useState<Partial<ReturnType<typeof profileDefaults>>>({});

  /** A field that no longer holds the default which it was given is the person's own choice, and stays. */
  function followProfile(): void {
    const chosen = profiles.get(form.getValues("profile"));
    const [given, defaults] = [{ ...profileDefaults(saved), ...applied }, profileDefaults(chosen)];
    for (const name of Object.keys(defaults) as (keyof typeof defaults)[]) {
      if (form.getValues(name) !== given[name]) continue;
      form.setValue(name, defaults[name]);
      setApplied((others) => ({ ...others, [name]: defaults[name] }));
    }
    if (editing) form.setValue("secretChoice", !hasOwnSecret(chosen) || canKeepSecret(saved, chosen) ? "keep" : "new");
  }

  const isKeyPair = profile?.secret?.isKeyPair;
  const secretHint = isKeyPair
    ? "Bring the one whose public key your receiver already has, or leave it blank and a pair is generated."
    : "Bring the one that your receiver already has, or leave it blank and one is generated.";
  const secretField = (
    <Field
      label={isKeyPair ? "Private key" : "Signing secret"}
      optional
      hint={
        hasOwnSecret(profile)
          ? secretHint
          : "This profile gives a webhook no secret of its own. Clear this, or choose another profile."
      }
      error={errorOf("secret")}
    >
      <PasswordInput code {...register("secret")} />
    </Field>
  );
  return (
    <Fold
      title="Format and signing"
      summary={`${values.profile} profile`}
      hasError={form.hasError("profile", "brand", "secret")}
    >
      <Field label="Profile" hint={profile?.description} error={errorOf("profile")}>
        <Select {...register("profile", { onChange: followProfile })}>
          <ProfileOptions chosen={values.profile} />
        </Select>
      </Field>
      {editing && saved && profile && saved !== profile && (
        <ProfileChange form={form} before={saved} after={profile}>
          {values.secretChoice === "new" && secretField}
        </ProfileChange>
      )}
      <Field label="Brand" hint="Names the user agent and the profile's headers." error={errorOf("brand")}>
        <Input code {...register("brand")} />
      </Field>
      {!editing && (hasOwnSecret(profile) || values.secret !== "") && secretField}
    </Fold>
  );
}
