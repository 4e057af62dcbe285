"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { ButtonLink } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput } from "@/components/ui/input";
import { slugFor } from "@/lib/accounts/access/tenant-names";
import { AccountForm } from "./account-form";
import { setPasswordAndSignIn } from "./session";
import { useSetup } from "./use-setup";

export function SetupScreen(): ReactNode {
  const token = useSearchParams().get("token");
  const { needed, passwords = true } = useSetup() ?? {};
  const form = useApiForm({ name: "", email: "", password: "", tenant: { name: "", slug: "" } }, async (values) => {
    const body = { ...values, token: token ?? "", password: passwords ? values.password : undefined };
    const setUp = (): Promise<unknown> => dataOf(accountApi.POST("/setup", { body }));
    if (!passwords) return setUp().then(() => location.replace("/sign-in"));
    if (await setPasswordAndSignIn(setUp, values.email, values.password)) location.replace("/");
  });
  const { register, errorOf } = form;

  function suggestSlug(): void {
    if (!form.getFieldState("tenant.slug").isDirty)
      form.resetField("tenant.slug", { defaultValue: slugFor(form.getValues("tenant.name")) });
  }

  if (needed === false) {
    return (
      <CenteredPage title="Hookwright is already set up" description="The set-up link works only once.">
        <ButtonLink variant="primary" size="lg" href="/sign-in">
          Sign in
        </ButtonLink>
      </CenteredPage>
    );
  }
  if (!token)
    return (
      <CenteredPage
        title="This link is incomplete"
        description="Open the whole set-up link that Hookwright printed when it started."
      />
    );
  return (
    <CenteredPage title="Set up Hookwright" description="Make the operator's account and the first tenant.">
      <AccountForm form={form} submitLabel="Finish set-up">
        <Field label="Your name" error={errorOf("name")}>
          <Input autoComplete="name" {...register("name")} />
        </Field>
        <Field
          label="E-mail"
          hint={passwords ? undefined : "Yours at the single sign-on provider."}
          error={errorOf("email")}
        >
          <Input type="email" autoComplete="username" {...register("email")} />
        </Field>
        {passwords && (
          <Field label="Password" hint="At least 10 characters." error={errorOf("password")}>
            <PasswordInput {...register("password")} />
          </Field>
        )}
        <hr className="my-1" />
        <Field
          label="Tenant name"
          hint="The account that owns webhooks: a customer, or your team."
          error={errorOf("tenant.name")}
        >
          <Input autoComplete="organization" {...register("tenant.name", { onChange: suggestSlug })} />
        </Field>
        <Field
          label="Tenant slug"
          hint="Names it in addresses and in the API, in lower case."
          error={errorOf("tenant.slug")}
        >
          <Input code {...register("tenant.slug")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}
