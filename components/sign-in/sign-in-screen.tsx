"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { fieldError } from "@/components/api/api-error";
import { CenteredPage } from "@/components/shell/centered-page";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { SIGN_IN_REFUSALS } from "@/lib/accounts/sessions/refusals";
import { AccountForm } from "./account-form";
import { refusalIn, startSession } from "./session";
import { SsoButton } from "./sso-button";
import { useSetup } from "./use-setup";
import { useSignInForm } from "./use-sign-in-form";

export function SignInScreen(): ReactNode {
  const query = useSearchParams();
  const next = query.get("next") ?? "/";
  const setup = useSetup();
  if (setup?.needed) {
    return (
      <CenteredPage
        title="Set up Hookwright first"
        description="Nobody has an account yet. Open the one-time set-up link that Hookwright printed when it started."
      />
    );
  }
  const { passwords = true, sso } = setup ?? {};
  const forgot = setup?.canMail ? (
    <Link href="/forgot-password" className="link">
      Forgot password?
    </Link>
  ) : (
    "Forgot your password? The operator can make you a reset link."
  );
  const refusal = refusalIn(query) ?? (query.has("error") && "sso_failed");
  return (
    <CenteredPage
      title="Sign in"
      description="Welcome back to your webhooks."
      footer={setup && passwords ? forgot : "\u00a0"}
    >
      {query.get("password") === "set" && <Callout tone="success">Your new password is set. Sign in with it.</Callout>}
      {refusal && <Callout tone="danger">{SIGN_IN_REFUSALS[refusal]}</Callout>}
      {sso && <SsoButton next={next} orPassword={passwords} />}
      {passwords && <PasswordForm next={next} />}
    </CenteredPage>
  );
}

function PasswordForm({ next }: { next: string }): ReactNode {
  const { form, codeField } = useSignInForm(async (values) => {
    if (values.email.trim() === "") throw fieldError("email", "Enter your e-mail address.");
    if (values.password === "") throw fieldError("password", "Enter your password.");
    await startSession("password", values, next);
  });
  return (
    <AccountForm form={form} submitLabel="Sign in">
      <Field label="E-mail" error={form.errorOf("email")}>
        <Input type="email" autoComplete="username" {...form.register("email")} />
      </Field>
      <Field label="Password" error={form.errorOf("password")}>
        <PasswordInput autoComplete="current-password" {...form.register("password")} />
      </Field>
      {codeField}
    </AccountForm>
  );
}
