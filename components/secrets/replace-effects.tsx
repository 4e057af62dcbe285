"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { accountApi, dataOf } from "@/components/api/client";
import { useProfiles } from "@/components/profiles/use-profiles";
import { useTenant } from "@/components/shell/tenant-context";
import { Callout } from "@/components/ui/callout";
import { formatShortTime } from "@/components/ui/format";
import { useNow } from "@/components/ui/use-now";
import { nounOf } from "./secret-names";
import type { Replacement, Secret } from "./use-secrets";

const ONE_OF = new Intl.ListFormat("en", { type: "disjunction" });

const ISSUED_ELSEWHERE: Partial<Record<string, string>> = {
  OAUTH2: "The next request fetches a token with the new one.",
  MTLS: "A receiver refuses requests unless it trusts the new one.",
};

/** What becomes of the old value, said before anybody is asked to confirm. */
export function ReplaceEffects({ secret, how }: { secret: Secret; how: Replacement }): ReactNode {
  const { isPortal } = useTenant();
  const now = useNow();
  const { overlapSeconds, overlaps, type, usedBy } = secret;
  const profile = useProfiles().get(type);
  const noun = nounOf(secret);
  if (how === "revoke" && type === "OAUTH2") {
    return (
      <Callout tone="warning" title="Forgeries work until the token server drops the old client secret">
        <p>Neither it nor its token is used from now on, but only the token server can revoke them.</p>
        {!isPortal && <WhoIsTold />}
      </Callout>
    );
  }
  if (how === "revoke") {
    return (
      <Callout tone="warning" title={`Forgeries work until the receiver drops the old ${noun}`}>
        <p>
          It is no longer used from now on{overlaps.length > 0 && ", nor is any older one"}, but only the receiver can
          stop accepting it.
        </p>
        {!isPortal && <WhoIsTold />}
      </Callout>
    );
  }
  if (overlapSeconds === 0) {
    if (usedBy.length === 0) return null;
    return (
      <Callout tone="warning" title={`The old ${noun} ends at once`}>
        There is no overlap. {ISSUED_ELSEWHERE[type] ?? `A receiver refuses requests until it has the new ${noun}.`}
      </Callout>
    );
  }
  return (
    <Callout title={`The old ${noun} works until ${formatShortTime(now + overlapSeconds * 1000)}`}>
      Until then,{" "}
      {profile?.fallsBackToOlderSecret
        ? `a request that the receiver refuses with ${ONE_OF.format(profile.olderSecretStatuses.map(String))} is sent again, signed with the old ${secret.publicKey ? "key" : "secret"}.`
        : `each request is signed with both ${secret.publicKey ? "keys" : "secrets"}.`}{" "}
      Nothing fails while you update the receiver.
    </Callout>
  );
}

function WhoIsTold(): ReactNode {
  const { name } = useTenant();
  const setup = useQuery({ queryKey: ["setup"], queryFn: () => dataOf(accountApi.GET("/setup")), staleTime: Infinity });
  const told = setup.data?.canMail === false ? "get a notification (e-mail isn't set up)" : "are e-mailed";
  return (
    <p>
      The owners and admins of {name} {told}, and the audit log records it.
    </p>
  );
}
