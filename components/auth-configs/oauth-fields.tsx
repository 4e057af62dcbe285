"use client";

import type { ReactNode } from "react";
import type { ApiForm } from "@/components/api/use-api-form";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput, Select } from "@/components/ui/input";
import type { AuthConfigValues } from "./auth-config-values";

export function OAuthFields({ form, editing }: { form: ApiForm<AuthConfigValues>; editing: boolean }): ReactNode {
  const { register, errorOf } = form;
  return (
    <>
      <Field label="Token URL" hint="Asked for a token with the client credentials grant." error={errorOf("tokenUrl")}>
        <Input code inputMode="url" placeholder="https://login.example.com/oauth/token" {...register("tokenUrl")} />
      </Field>
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Client ID" error={errorOf("clientId")}>
          <Input code {...register("clientId")} />
        </Field>
        <Field
          label="Client secret"
          hint={editing && "Leave it blank to keep the current one, unless the URL changes."}
          error={errorOf("clientSecret")}
        >
          <PasswordInput code {...register("clientSecret")} />
        </Field>
      </div>
      <div className="grid gap-4 sm:grid-cols-3">
        <Field label="Scope" optional error={errorOf("scope")}>
          <Input code {...register("scope")} />
        </Field>
        <Field label="Audience" optional error={errorOf("audience")}>
          <Input code {...register("audience")} />
        </Field>
        <Field label="Send the ID and secret" error={errorOf("credentialsIn")}>
          <Select {...register("credentialsIn")}>
            <option value="HEADER">In a Basic header</option>
            <option value="BODY">In the body</option>
          </Select>
        </Field>
      </div>
    </>
  );
}
