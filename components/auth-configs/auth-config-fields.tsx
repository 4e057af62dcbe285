"use client";

import type { ReactNode } from "react";
import { useWatch } from "react-hook-form";
import type { ApiForm } from "@/components/api/use-api-form";
import { RadioCard } from "@/components/ui/choice";
import { HttpHead } from "@/components/ui/code-block";
import { Field, FieldGroup } from "@/components/ui/field";
import { Input, PasswordInput, Select } from "@/components/ui/input";
import { withAddition } from "./addition";
import type { AuthConfigValues } from "./auth-config-values";
import { CertificateFields } from "./certificate-fields";
import { OAuthFields } from "./oauth-fields";
import { AUTH_TYPES } from "./use-auth-configs";

export function AuthConfigFields({ form, editing }: { form: ApiForm<AuthConfigValues>; editing: boolean }): ReactNode {
  const { register, errorOf, control } = form;
  const [type, location, encoding] = useWatch({ control, name: ["type", "location", "encoding"] });
  const preview = withAddition({ url: "https://example.com/webhooks", headers: [] }, { type, location, encoding });
  const blankMeans = editing
    ? "Leave it blank to keep the current one."
    : type === "HMAC" && "Leave it blank and one is generated.";

  function suggestName(): void {
    const isSuggestion = Object.values(AUTH_TYPES).some(({ usualName }) => usualName === location.name);
    const suggestion = AUTH_TYPES[form.getValues("type")].usualName;
    if (isSuggestion && suggestion) form.setValue("location.name", suggestion);
  }

  return (
    <>
      <Field label="Name" error={errorOf("name")}>
        <Input placeholder="Partner gateway" autoComplete="off" {...register("name")} />
      </Field>
      {!editing && (
        <FieldGroup label="Type" className="sm:grid sm:grid-cols-3">
          {Object.entries(AUTH_TYPES).map(([value, { label, description, icon }]) => (
            <RadioCard
              key={value}
              value={value}
              label={label}
              description={description}
              icon={icon}
              {...register("type", { onChange: suggestName })}
            />
          ))}
        </FieldGroup>
      )}
      {type === "OAUTH2" && <OAuthFields form={form} editing={editing} />}
      {type === "MTLS" && <CertificateFields form={form} keepsKey={editing} />}
      {type === "BASIC" && (
        <div className="grid gap-4 sm:grid-cols-2">
          <Field label="User name" hint={blankMeans} error={errorOf("username")}>
            <Input code {...register("username")} />
          </Field>
          <Field label="Password" hint={blankMeans} error={errorOf("password")}>
            <PasswordInput {...register("password")} />
          </Field>
        </div>
      )}
      {(type === "API_KEY" || type === "HMAC") && (
        <>
          <div className="flex gap-4">
            <Field
              label={type === "HMAC" ? "Signing key" : "Key"}
              hint={blankMeans}
              error={errorOf("value")}
              className="flex-1"
            >
              <PasswordInput code {...register("value")} />
            </Field>
            {type === "HMAC" && (
              <Field label="Encoding" error={errorOf("encoding")} className="w-28">
                <Select {...register("encoding")}>
                  <option>hex</option>
                  <option>base64</option>
                </Select>
              </Field>
            )}
          </div>
          <div className="grid gap-4 sm:grid-cols-3">
            <Field label="Send it in" error={errorOf("location.in")}>
              <Select {...register("location.in")}>
                <option value="HEADER">A header</option>
                <option value="QUERY">The query</option>
              </Select>
            </Field>
            <Field
              label={location.in === "HEADER" ? "Header" : "Parameter"}
              error={errorOf("location.name") ?? errorOf("location")}
            >
              <Input code {...register("location.name")} />
            </Field>
            <Field label="Prefix" optional hint="A space at its end is kept." error={errorOf("location.prefix")}>
              <Input code placeholder={type === "HMAC" ? "sha256=" : "Bearer "} {...register("location.prefix")} />
            </Field>
          </div>
        </>
      )}
      {type !== "MTLS" && (
        <HttpHead title="Added to each request" firstLine={`POST ${preview.url}`} headers={preview.headers} />
      )}
    </>
  );
}
