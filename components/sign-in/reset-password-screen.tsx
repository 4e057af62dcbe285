"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { PageSpinner } from "@/components/shell/signed-in";
import { ButtonLink } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { PasswordInput } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { AccountForm } from "./account-form";
import { LinkFailure } from "./link-failure";
import { PasswordsOff } from "./passwords-off";
import { isLinkGone, setPasswordAndSignIn } from "./session";
import { useSetup } from "./use-setup";

export function ResetPasswordScreen(): ReactNode {
  const token = useSearchParams().get("token") ?? "";
  const { data, error, refetch } = useQuery({
    queryKey: ["reset-link", token],
    queryFn: () => dataOf(accountApi.POST("/password-resets/open", { body: { token } })),
  });
  if (useSetup()?.passwords === false) return <PasswordsOff />;
  if (isLinkGone(error)) return <LinkGone />;
  if (data) return <NewPassword token={token} email={data.email} onGone={() => void refetch()} />;
  if (!error) return <PageSpinner />;
  return <LinkFailure error={error} onRetry={() => void refetch()} />;
}

function LinkGone(): ReactNode {
  const canMail = useSetup()?.canMail ?? true;
  return (
    <CenteredPage
      title="This link no longer works"
      description={`Only the newest reset link works, once and for an hour.${canMail ? "" : " Ask the operator for a new one."}`}
      footer={
        <Link href="/sign-in" className="link">
          Back to sign in
        </Link>
      }
    >
      {canMail && (
        <ButtonLink variant="primary" size="lg" href="/forgot-password">
          Ask for a new link
        </ButtonLink>
      )}
    </CenteredPage>
  );
}

function NewPassword({ token, email, onGone }: { token: string; email: string; onGone: () => void }): ReactNode {
  const form = useApiForm({ password: "" }, async ({ password }) => {
    const reset = (): Promise<unknown> =>
      dataOf(accountApi.POST("/password-resets/complete", { body: { token, password } }));
    try {
      if (await setPasswordAndSignIn(reset, email, password)) location.replace("/");
    } catch (error) {
      if (isLinkGone(error)) onGone();
      throw error;
    }
  });
  return (
    <CenteredPage title="Choose a new password" description={`This signs ${email} out of every other browser.`}>
      <AccountForm form={form} submitLabel="Set password">
        {/* Tells a password manager which of its entries to update. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <Field label="New password" hint="At least 10 characters." error={form.errorOf("password")}>
          <PasswordInput {...form.register("password")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}
