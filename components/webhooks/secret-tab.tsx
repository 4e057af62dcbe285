"use client";

import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { SecretCard } from "@/components/secrets/secret-card";
import { SecretDialogs } from "@/components/secrets/secret-dialogs";
import { holderOf, useSecrets, type Secret } from "@/components/secrets/use-secrets";
import { EmptyState } from "@/components/ui/empty-state";
import { ListStates } from "@/components/ui/query-states";
import { useWebhook } from "./use-webhooks";

function signingFirst(secrets: Secret[]): Secret[] {
  return secrets.toSorted((a, b) => Number(a.kind === "auth_config") - Number(b.kind === "auth_config"));
}

export function SecretTab(): ReactNode {
  const { id, profile } = useWebhook();
  const query = useSecrets({ webhookId: id });
  const empty = (
    <EmptyState icon={KeyRound} title="This webhook has no secret">
      The {profile} profile doesn&apos;t sign its requests. An auth config, added under Settings, lets the receiver
      check them.
    </EmptyState>
  );
  return (
    <SecretDialogs>
      <ListStates query={query} empty={empty}>
        {(secrets) => (
          <div className="flex flex-col gap-4">
            {signingFirst(secrets).map((secret) => (
              <SecretCard key={holderOf(secret)} secret={secret} />
            ))}
          </div>
        )}
      </ListStates>
    </SecretDialogs>
  );
}
