"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { ROLE_WORDS } from "@/components/members/use-members";
import { CenteredPage } from "@/components/shell/centered-page";
import { PageSpinner } from "@/components/shell/signed-in";
import { Button, ButtonLink } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput } from "@/components/ui/input";
import { AccountForm } from "./account-form";
import { endSession, isLinkGone, setPasswordAndSignIn, whoIsSignedIn } from "./session";
import { SsoButton } from "./sso-button";
import { useSetup } from "./use-setup";

export function InvitationScreen(): ReactNode {
  const token = useSearchParams().get("token") ?? "";
  const { data, error, refetch } = useQuery({
    queryKey: ["invitation", token],
    queryFn: () => Promise.all([dataOf(accountApi.POST("/invitations/open", { body: { token } })), whoIsSignedIn()]),
  });
  const { passwords = true, sso } = useSetup() ?? {};
  if (isLinkGone(error)) {
    return (
      <CenteredPage
        title="This invitation no longer works"
        description="It was used, replaced or withdrawn, or it has expired. If you haven't joined yet, ask for a new one."
      >
        <ButtonLink href="/" size="lg">
          Go to your console
        </ButtonLink>
      </CenteredPage>
    );
  }
  if (!data) {
    if (!error) return <PageSpinner />;
    return (
      <CenteredPage title="The invitation didn't load" description={error.message}>
        <Button size="lg" onClick={() => void refetch()}>
          Try again
        </Button>
      </CenteredPage>
    );
  }

  const [{ email, role, tenantName, hasAccount: known }, me] = data;
  const here = `/invite?token=${encodeURIComponent(token)}`;
  const signInFirst = `/sign-in?next=${encodeURIComponent(here)}`;
  /** A link that ends while its page is open gets the same page as one that had ended before. */
  function showIfGone(failure: Error): never {
    if (isLinkGone(failure)) void refetch();
    throw failure;
  }
  function nextStep(): ReactNode {
    if (me?.email === email) return <Accept token={token} onFailure={showIfGone} />;
    if (me) {
      return (
        <>
          <Callout tone="warning">You are signed in as {me.email}, and this invitation is for somebody else.</Callout>
          <Button variant="primary" size="lg" onClick={() => void endSession(known ? signInFirst : here)}>
            Sign out and continue
          </Button>
        </>
      );
    }
    if (!known) {
      // The first single sign-on accepts the invitation, so there is no need to come back here.
      return (
        <>
          {sso && <SsoButton next="/" orPassword={passwords} />}
          {passwords && <NewAccount token={token} email={email} onFailure={showIfGone} />}
        </>
      );
    }
    return (
      <ButtonLink variant="primary" size="lg" href={signInFirst}>
        Sign in to accept
      </ButtonLink>
    );
  }
  const { label, meaning } = ROLE_WORDS[role];
  return (
    <CenteredPage title={`Join ${tenantName}`} description={`This invitation is for ${email}.`}>
      <p className="rounded-lg border bg-sunken px-3.5 py-3 text-sm text-muted">
        <span className="block font-medium text-ink">Role: {label}</span>
        {meaning}
      </p>
      {nextStep()}
    </CenteredPage>
  );
}

interface StepProps {
  token: string;
  onFailure: (failure: Error) => never;
}

function Accept({ token, onFailure }: StepProps): ReactNode {
  const form = useApiForm({}, async () => {
    const { slug } = await dataOf(accountApi.POST("/invitations/accept", { body: { token } })).catch(onFailure);
    location.replace(`/t/${slug}`);
  });
  return <AccountForm form={form} submitLabel="Accept invitation" />;
}

function NewAccount({ token, email, onFailure }: StepProps & { email: string }): ReactNode {
  const form = useApiForm({ name: "", password: "" }, async (values) => {
    const join = (): Promise<unknown> => dataOf(accountApi.POST("/invitations/join", { body: { ...values, token } }));
    if (await setPasswordAndSignIn(join, email, values.password).catch(onFailure)) location.replace("/");
  });
  return (
    <AccountForm form={form} submitLabel="Create account and join">
      <Field label="Your name" error={form.errorOf("name")}>
        <Input autoComplete="name" {...form.register("name")} />
      </Field>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={email} />
      <Field label="Password" hint="At least 10 characters." error={form.errorOf("password")}>
        <PasswordInput {...form.register("password")} />
      </Field>
    </AccountForm>
  );
}
