"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { accountApi, dataOf } from "@/components/api/client";
import { useApiForm } from "@/components/api/use-api-form";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { useWithoutPolling } from "@/components/api/use-without-polling";
import { SecondFactorCard } from "@/components/second-factor/second-factor-card";
import { useTenant } from "@/components/shell/tenant-context";
import { setPasswordAndSignIn } from "@/components/sign-in/session";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { PasswordInput } from "@/components/ui/input";
import { QueryStates } from "@/components/ui/query-states";
import { useLeaveWarning } from "@/components/ui/use-leave-warning";

export function PasswordTab(): ReactNode {
  const query = useTenantQuery(["my-sign-in"], () => dataOf(accountApi.GET("/me/sign-in")));
  return (
    <QueryStates query={query}>
      {(ways) =>
        ways.password ? (
          <div className="flex flex-col gap-6">
            <ChangePassword />
            <SecondFactorCard {...ways} />
          </div>
        ) : (
          <Card
            title="You have no password to use here"
            description="Your password and second factor are those of the single sign-on provider, so change them there."
            className="max-w-2xl"
          />
        )
      }
    </QueryStates>
  );
}

function ChangePassword(): ReactNode {
  const { email } = useTenant().me;
  const withoutPolling = useWithoutPolling();
  const form = useApiForm({ currentPassword: "", password: "" }, (body, { reset }) =>
    withoutPolling(async () => {
      // The change ends this session too.
      const change = (): Promise<unknown> => dataOf(accountApi.POST("/me/password", { body }));
      if (!(await setPasswordAndSignIn(change, email, body.password))) return;
      reset();
      toast.success("Password changed");
    }),
  );
  // While it saves, it may itself load the sign-in page.
  useLeaveWarning(form.unsaved && !form.busy);
  return (
    <Card
      title="Change your password"
      description={`It belongs to ${email}, in every tenant. Changing it signs you out of every other browser.`}
      className="max-w-2xl wrap-anywhere"
    >
      <form noValidate onSubmit={form.submit} className="flex max-w-sm flex-col gap-4">
        {/* Tells a password manager which of its entries to update. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <Field label="Current password" error={form.errorOf("currentPassword")}>
          <PasswordInput autoComplete="current-password" {...form.register("currentPassword")} />
        </Field>
        <Field label="New password" hint="At least 10 characters." error={form.errorOf("password")}>
          <PasswordInput {...form.register("password")} />
        </Field>
        {form.failure && <Callout tone="danger">{form.failure}</Callout>}
        <Button type="submit" variant="primary" busy={form.busy} className="self-start">
          Change password
        </Button>
      </form>
    </Card>
  );
}
