"use client";

import { ShieldCheck, ShieldOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { useRefresh, useTenantQuery } from "@/components/api/use-tenant-query";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { QueryStates } from "@/components/ui/query-states";

export function SignInTab(): ReactNode {
  const query = useTenantQuery(["sign-in-policy"], () => dataOf(accountApi.GET("/platform/sign-in")));
  return (
    <QueryStates query={query}>
      {(policy) => (
        <div className="flex max-w-2xl flex-col gap-6">
          <SecondFactorPolicy {...policy} />
          <Card title="Single sign-on" description="Set on the server, by the HOOKWRIGHT_OIDC settings.">
            <Facts className="grid-cols-1">
              <Fact label="Provider">{policy.issuer ?? "None"}</Fact>
              <Fact label="Redirect URI, to register there">
                <Copyable text={policy.redirectUri} label="redirect URI" />
              </Fact>
              <Fact label="Passwords">{policy.passwords ? "On" : "Off"}</Fact>
            </Facts>
          </Card>
        </div>
      )}
    </QueryStates>
  );
}

function SecondFactorPolicy({
  requireSecondFactor: isRequired,
  withoutSecondFactor,
}: Schemas["SignInPolicy"]): ReactNode {
  const refresh = useRefresh();
  // What was asked for, which a change by somebody else meanwhile doesn't turn round.
  const [wanted, setWanted] = useState<boolean>();
  const count = `Accounts with a password and no second factor: ${withoutSecondFactor.toLocaleString()}.`;
  const state = (
    <Badge tone={isRequired ? "success" : "neutral"} icon={isRequired ? ShieldCheck : ShieldOff}>
      {isRequired ? "Required" : "Optional"}
    </Badge>
  );
  return (
    <Card
      title="Second factor"
      description="For people who sign in with a password. Single sign-on, portals and keys aren't affected."
      actions={state}
    >
      <div className="flex flex-wrap items-center gap-2">
        <p className="flex-1 basis-56 text-sm">{count}</p>
        <Button onClick={() => setWanted(!isRequired)}>{isRequired ? "Make it optional" : "Require it"}</Button>
      </div>
      {wanted !== undefined && (
        <ConfirmDialog
          title={wanted ? "Require a second factor?" : "Make the second factor optional?"}
          description={
            wanted
              ? `Whoever has signed in with a password alone, you included, can at once do nothing but set one up. ${count}`
              : "Those who have one keep it. For the others, a password is enough again."
          }
          confirmLabel={wanted ? "Require it" : "Make it optional"}
          variant={wanted ? "primary" : "danger"}
          onClose={() => setWanted(undefined)}
          onConfirm={async () => {
            await dataOf(accountApi.PATCH("/platform/sign-in", { body: { requireSecondFactor: wanted } }));
            await refresh();
          }}
        />
      )}
    </Card>
  );
}
