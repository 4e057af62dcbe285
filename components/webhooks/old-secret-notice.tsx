"use client";

import type { ReactNode } from "react";
import { useSecrets } from "@/components/secrets/use-secrets";
import { Callout } from "@/components/ui/callout";
import { formatShortTime } from "@/components/ui/format";

/** Warns while a receiver refuses the newest secret and accepts an older one. */
export function OldSecretNotice({ webhookId }: { webhookId: string }): ReactNode {
  const secrets = useSecrets({ webhookId }).data?.data ?? [];
  const inUse = secrets.flatMap(({ overlaps }) => overlaps).find(({ receiverUsesIt }) => receiverUsesIt);
  if (!inUse) return null;
  const noun = secrets.some(({ publicKey }) => publicKey) ? "public key" : "secret";
  return (
    <Callout tone="warning" title={`The receiver is still on the old ${noun}`} className="mb-4">
      <p>
        It refuses the new one, so each request is sent again, signed with the old one. That works until{" "}
        {formatShortTime(inUse.expiresAt)}.
      </p>
      <p>Install the new {noun} before then, or its deliveries become dead letters.</p>
    </Callout>
  );
}
