"use client";

import { useState, type ReactNode } from "react";
import { ApiError } from "@/components/api/api-error";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { AccountForm } from "./account-form";
import { PasswordsOff } from "./passwords-off";
import { useSetup } from "./use-setup";

export function ForgotPasswordScreen(): ReactNode {
  const [askedFor, setAskedFor] = useState<string>();
  const form = useApiForm({ email: "" }, async (body) => {
    await dataOf(accountApi.POST("/password-resets", { body })).catch((error: ApiError) => {
      // Nobody is signed in, so a repeat isn't recognised.
      const lost = "No answer came, so the e-mail may be on its way. If you ask again, only the newest link works.";
      throw error.status === 0 ? new ApiError(0, lost) : error;
    });
    setAskedFor(body.email.trim());
  });
  const setup = useSetup();
  if (setup?.passwords === false) return <PasswordsOff />;
  const back = (
    <Link href="/sign-in" className="link">
      Back to sign in
    </Link>
  );
  if (askedFor) {
    return (
      <CenteredPage
        title="Check your e-mail"
        description={`If ${askedFor} has an account${setup?.sso ? " with a password" : ""}, a link is on its way. It works once, for an hour, and replaces any earlier one.`}
        footer={back}
      />
    );
  }
  return (
    <CenteredPage
      title="Forgot your password?"
      description="We'll e-mail you a link to choose a new one."
      footer={back}
    >
      <AccountForm form={form} submitLabel="Send link">
        <Field label="E-mail" error={form.errorOf("email")}>
          <Input type="email" autoComplete="username" {...form.register("email")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}
