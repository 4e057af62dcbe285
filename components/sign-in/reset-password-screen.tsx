"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { Field } from "@/components/ui/field";
import { PasswordInput } from "@/components/ui/input";
import { AccountForm } from "./account-form";
import { startSession } from "./session";

export function ResetPasswordScreen(): ReactNode {
  const token = useSearchParams().get("token") ?? "";
  const form = useApiForm({ password: "" }, async ({ password }) => {
    const { email } = await dataOf(accountApi.POST("/password-resets/complete", { body: { token, password } }));
    await startSession(email, password, "/");
  });
  if (!token)
    return (
      <CenteredPage title="This link is incomplete" description="Open the whole reset link that you were given." />
    );
  return (
    <CenteredPage title="Choose a new password" description="This signs you out of every other browser.">
      <AccountForm form={form} submitLabel="Set password">
        <Field label="New password" hint="At least 10 characters." error={form.errorOf("password")}>
          <PasswordInput {...form.register("password")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}
