"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { fieldError } from "@/components/api/api-error";
import { useApiForm } from "@/components/api/use-api-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { AccountForm } from "./account-form";
import { startSession } from "./session";
import { useSetup } from "./use-setup";

export function SignInScreen(): ReactNode {
  const query = useSearchParams();
  const next = query.get("next") ?? "/";
  const form = useApiForm({ email: "", password: "" }, async ({ email, password }) => {
    if (email.trim() === "") throw fieldError("email", "Enter your e-mail address.");
    if (password === "") throw fieldError("password", "Enter your password.");
    await startSession(email, password, next);
  });
  const setup = useSetup();
  if (setup?.needed) {
    return (
      <CenteredPage
        title="Set up Hookwright first"
        description="Nobody has an account yet. Open the one-time set-up link that Hookwright printed when it started."
      />
    );
  }
  return (
    <CenteredPage
      title="Sign in"
      description="Welcome back to your webhooks."
      footer={
        setup?.canMail ? (
          <Link href="/forgot-password" className="link">
            Forgot password?
          </Link>
        ) : setup ? (
          "Forgot your password? The operator can make you a reset link."
        ) : (
          "\u00a0"
        )
      }
    >
      {query.get("password") === "set" && <Callout tone="success">Your new password is set. Sign in with it.</Callout>}
      <AccountForm form={form} submitLabel="Sign in">
        <Field label="E-mail" error={form.errorOf("email")}>
          <Input type="email" autoComplete="username" {...form.register("email")} />
        </Field>
        <Field label="Password" error={form.errorOf("password")}>
          <PasswordInput autoComplete="current-password" {...form.register("password")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}
