"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ApiError, fieldError } from "@/components/api/api-error";
import { accountApi, dataOf } from "@/components/api/client";
import { CenteredPage } from "@/components/shell/centered-page";
import { PageSpinner } from "@/components/shell/signed-in";
import { ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { PasswordInput } from "@/components/ui/input";
import { AccountForm } from "./account-form";
import { LinkFailure } from "./link-failure";
import { isLinkGone, startSession } from "./session";
import { useSignInForm } from "./use-sign-in-form";

/** Where the command line's link leads, and single sign-on for an account that has a password. */
export function SignInLinkScreen(): ReactNode {
  const query = useSearchParams();
  const [token, next] = [query.get("token") ?? "", query.get("next") ?? "/"];
  const { data, error, refetch } = useQuery({
    queryKey: ["sign-in-link", token],
    queryFn: () => dataOf(accountApi.POST("/sign-in-links/open", { body: { token } })),
  });
  const { form, codeField } = useSignInForm(async ({ password, code }) => {
    if (data?.linksIdentity && password === "") throw fieldError("password", "Enter your password.");
    await startSession("link", { token, password, code }, next).catch((failure: unknown) => {
      if (isLinkGone(failure)) void refetch();
      const isWrong = failure instanceof ApiError && failure.code === "invalid_credentials";
      throw isWrong ? fieldError("password", "This isn't the account's Hookwright password.") : failure;
    });
  });
  if (isLinkGone(error)) {
    return (
      <CenteredPage title="This link no longer works" description="Only the newest one does, once and for 15 minutes.">
        <ButtonLink variant="primary" size="lg" href={`/sign-in?next=${encodeURIComponent(next)}`}>
          Back to sign in
        </ButtonLink>
      </CenteredPage>
    );
  }
  if (!data) return error ? <LinkFailure error={error} onRetry={() => void refetch()} /> : <PageSpinner />;
  if (!data.linksIdentity) {
    return (
      <CenteredPage title="Sign in" description={`This link signs in ${data.email}, once.`}>
        <AccountForm form={form} submitLabel="Sign in">
          {codeField}
        </AccountForm>
      </CenteredPage>
    );
  }
  return (
    <CenteredPage
      title="Link your account"
      description={`${data.email} has an account here. Give its Hookwright password once, to show that it is yours.`}
      footer={
        data.keepsPassword
          ? "Forgot the password? The command “hookwright user remove-password” removes it."
          : "Forgot the password, or never set one? Ask the operator to remove it, then sign in again."
      }
    >
      {!data.keepsPassword && (
        <Callout>From then on you use single sign-on. The password ends, and other browsers are signed out.</Callout>
      )}
      <AccountForm form={form} submitLabel="Link and sign in">
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={data.email} />
        <Field label="Password" error={form.errorOf("password")}>
          <PasswordInput autoComplete="current-password" {...form.register("password")} />
        </Field>
        {codeField}
      </AccountForm>
    </CenteredPage>
  );
}
