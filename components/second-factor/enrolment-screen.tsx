"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useRouter, useSearchParams } from "next/navigation";
import { useRef, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { renderSVG } from "uqr";
import { ApiError } from "@/components/api/api-error";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { CenteredPage } from "@/components/shell/centered-page";
import { PageSpinner } from "@/components/shell/signed-in";
import { useMe, type Me } from "@/components/shell/use-me";
import { AccountForm } from "@/components/sign-in/account-form";
import { LinkFailure } from "@/components/sign-in/link-failure";
import { endSession, ownAddress } from "@/components/sign-in/session";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput } from "@/components/ui/input";
import { SecretValue } from "@/components/ui/secret-value";
import { ABOUT_RECOVERY_CODES, RecoveryCodes } from "./recovery-codes";

const TITLE = "Set up a second factor";

/** A page of its own, since somebody of whom a second factor is required can open no other. */
export function EnrolmentScreen(): ReactNode {
  const next = useSearchParams().get("next") ?? "/";
  const [router, client, me] = [useRouter(), useQueryClient(), useMe()];
  // Read once: after a lost reply the form must stay, so that sending it again brings the recovery codes.
  const before = useQuery({
    queryKey: ["before-enrolment"],
    queryFn: () => dataOf(accountApi.GET("/me/sign-in")),
    staleTime: Infinity,
    gcTime: 0,
  });
  const [enrolment, setEnrolment] = useState<Schemas["Enrolment"]>();
  const [codes, setCodes] = useState<string[]>();
  function leave(): void {
    client.clear();
    router.replace(ownAddress(next));
  }

  if (codes) {
    return (
      <CenteredPage title="Save your recovery codes" description={ABOUT_RECOVERY_CODES}>
        <RecoveryCodes codes={codes} />
        <Button variant="primary" size="lg" onClick={leave}>
          I have saved them
        </Button>
      </CenteredPage>
    );
  }
  if (!me.data || !before.data) {
    const error = me.error ?? before.error;
    return error ? <LinkFailure error={error} onRetry={() => void client.refetchQueries()} /> : <PageSpinner />;
  }
  if (before.data.secondFactor) {
    return (
      <CenteredPage
        title="Your second factor is on"
        description="If you haven't saved its recovery codes, make new ones under Settings, Password."
      >
        <Button variant="primary" size="lg" onClick={leave}>
          Continue
        </Button>
      </CenteredPage>
    );
  }
  const footer = (
    <button type="button" className="link" onClick={me.data.mustEnrol ? () => void endSession() : leave}>
      {me.data.mustEnrol ? "Sign out" : "Cancel"}
    </button>
  );
  if (!enrolment) return <PasswordStep me={me.data} footer={footer} onDone={setEnrolment} />;
  function startOver(): void {
    setEnrolment(undefined);
    void before.refetch();
  }
  return <CodeStep enrolment={enrolment} footer={footer} onDone={setCodes} onEnded={startOver} />;
}

interface StepProps<Result> {
  footer: ReactNode;
  onDone: (result: Result) => void;
}

function PasswordStep({ me, footer, onDone }: StepProps<Schemas["Enrolment"]> & { me: Me }): ReactNode {
  const form = useApiForm({ currentPassword: "" }, async (body) =>
    onDone(await dataOf(accountApi.POST("/me/second-factor", { body }))),
  );
  const why = me.mustEnrol ? "The operator requires one. " : "";
  return (
    <CenteredPage
      title={TITLE}
      description={`${why}Signing in as ${me.email} will also take a code from an authenticator app.`}
      footer={footer}
    >
      <AccountForm form={form} submitLabel="Continue">
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={me.email} />
        <Field label="Current password" error={form.errorOf("currentPassword")}>
          <PasswordInput autoComplete="current-password" {...form.register("currentPassword")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}

interface CodeStepProps extends StepProps<string[]> {
  enrolment: Schemas["Enrolment"];
  onEnded: () => void;
}

function CodeStep({ enrolment, footer, onDone, onEnded }: CodeStepProps): ReactNode {
  const unansweredCode = useRef<string>(undefined);
  /** The app may have moved on since a reply was lost, and only the same code brings that reply's recovery codes. */
  async function confirm(typed: string): Promise<string[]> {
    const code = (unansweredCode.current ??= typed);
    try {
      return (await dataOf(accountApi.POST("/me/second-factor/confirm", { body: { code } }))).recoveryCodes;
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 422)) throw error;
      unansweredCode.current = undefined;
      if (code === typed) throw error;
      return confirm(typed);
    }
  }
  const form = useApiForm({ code: "" }, async ({ code }) => {
    try {
      onDone(await confirm(code));
    } catch (error) {
      if (error instanceof ApiError && /^(not_enrolling|second_factor_on)$/.test(error.code ?? "")) {
        toast.info(error.message);
        onEnded();
      }
      throw error;
    }
  });
  // Black on white with a margin in either theme, as scanners expect.
  const qrCode = `data:image/svg+xml,${encodeURIComponent(renderSVG(enrolment.uri, { ecc: "M", border: 4 }))}`;
  return (
    <CenteredPage title={TITLE} description="Scan this with an authenticator app, or type in the key." footer={footer}>
      <img src={qrCode} alt="QR code of the key" className="size-52 self-center rounded-lg border" />
      <SecretValue label="Key" value={enrolment.key} revealed />
      <AccountForm form={form} submitLabel="Turn on">
        <Field label="Code" hint="The app's 6 digits. Other browsers will be signed out." error={form.errorOf("code")}>
          <Input code inputMode="numeric" autoComplete="one-time-code" {...form.register("code")} />
        </Field>
      </AccountForm>
    </CenteredPage>
  );
}
