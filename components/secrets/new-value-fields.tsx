"use client";

import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import { fieldError } from "@/components/api/api-error";
import type { ApiForm } from "@/components/api/use-api-form";
import { CertificateFields } from "@/components/auth-configs/certificate-fields";
import { RadioCard } from "@/components/ui/choice";
import { Field, FieldGroup } from "@/components/ui/field";
import { Input, PasswordInput } from "@/components/ui/input";
import { signingNounOf } from "./secret-names";
import type { Secret } from "./use-secrets";

/** Named as the API names them. With none, a value is generated. */
type ValueField = "secret" | "value" | "username" | "password" | "clientSecret" | "certificate" | "privateKey";
type BroughtValues = Partial<Record<ValueField, string>>;

export interface ReplaceValues extends Required<BroughtValues> {
  source: "generated" | "own";
  pause: boolean;
}

const AUTH_FIELDS: Partial<Record<string, ValueField>> = {
  BASIC: "password",
  OAUTH2: "clientSecret",
  MTLS: "certificate",
};

/** The values of other auth configs are issued by the receiver. */
function canGenerate({ kind, type }: Secret): boolean {
  return kind !== "auth_config" || type === "HMAC";
}

function fieldOf({ kind, type }: Secret): ValueField {
  return kind !== "auth_config" ? "secret" : (AUTH_FIELDS[type] ?? "value");
}

export function startingValues(secret: Secret): ReplaceValues {
  const source = canGenerate(secret) ? "generated" : "own";
  return {
    source,
    secret: "",
    value: "",
    username: "",
    password: "",
    clientSecret: "",
    certificate: "",
    privateKey: "",
    pause: true,
  };
}

export function broughtValues(secret: Secret, values: ReplaceValues): BroughtValues {
  if (values.source === "generated") return {};
  const field = fieldOf(secret);
  const username = values.username || undefined;
  if (!values[field] && !username) throw fieldError(field, `Enter the new ${signingNounOf(secret, "private key")}.`);
  return { username, privateKey: values.privateKey || undefined, [field]: values[field] || undefined };
}

export function NewValueFields({
  secret,
  form,
  revoke,
}: {
  secret: Secret;
  form: ApiForm<ReplaceValues>;
  revoke: boolean;
}): ReactNode {
  const { register, errorOf, control } = form;
  const source = useWatch({ control, name: "source" });
  const field = fieldOf(secret);
  if (field === "certificate") return <CertificateFields form={form} keepsKey={!revoke} />;
  return (
    <>
      {canGenerate(secret) && (
        <FieldGroup label="Replace it with" className="sm:grid sm:grid-cols-2">
          <RadioCard
            value="generated"
            label="A generated one"
            description="Shown in the next step"
            {...register("source")}
          />
          <RadioCard
            value="own"
            label="My own"
            description={secret.publicKey ? "The receiver has its public key" : "One that the receiver has"}
            {...register("source")}
          />
        </FieldGroup>
      )}
      {source === "own" && (
        <Field label={`New ${signingNounOf(secret, "private key")}`} error={errorOf(field)}>
          <PasswordInput code {...register(field)} />
        </Field>
      )}
      {field === "password" && (
        <Field
          label="New user name"
          optional
          hint="Leave it blank to keep the current one."
          error={errorOf("username")}
        >
          <Input code {...register("username")} />
        </Field>
      )}
    </>
  );
}
