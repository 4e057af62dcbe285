"use client";

import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Fact, Facts } from "@/components/ui/facts";
import { formatExactTime, formatSeconds, plural } from "@/components/ui/format";
import { useNow } from "@/components/ui/use-now";
import { WebhookLinks } from "@/components/webhooks/webhook-links";
import { OverlapTable } from "./overlap-table";
import { SecretButtons } from "./secret-actions";
import { SecretAge } from "./secret-age";
import { hintOf, kindOf } from "./secret-names";
import type { Secret } from "./use-secrets";

function purposeOf(secret: Secret): string {
  if (secret.kind === "auth_config") return `${kindOf(secret)}, added to each request.`;
  if (secret.kind === "automation") return "Signs the requests of every webhook with the automation profile.";
  if (secret.publicKey) return "Lets the receiver check that each request is genuine. The private half is never shown.";
  return `Lets the receiver check that each request is genuine.${secret.revealable ? "" : " It is shown only when it is made."}`;
}

function describeOverlap(seconds: number): string {
  if (seconds === 0) return "None";
  return seconds % 86_400 === 0 ? plural(seconds / 86_400, "day") : formatSeconds(seconds);
}

export function SecretCard({ secret }: { secret: Secret }): ReactNode {
  const { kind, name, publicKey, usedBy, overlapSeconds, overlaps, rotationDue, dueAt } = secret;
  const daysLeft = Math.max(1, Math.round((Date.parse(dueAt) - useNow()) / 86_400_000));
  const isIdle = kind === "automation" && usedBy.length === 0;
  return (
    <Card
      title={publicKey ? "Public key" : kind === "webhook" ? "Signing secret" : name}
      description={purposeOf(secret)}
      actions={<SecretButtons secret={secret} />}
    >
      {publicKey && <CodeBlock title="Public key" text={publicKey} />}
      <Facts className="md:grid-cols-4">
        {!publicKey && (
          <Fact label="Value">
            <code className="text-xs">{hintOf(secret)}</code>
          </Fact>
        )}
        <Fact label="Age">
          <SecretAge {...secret} />
        </Fact>
        <Fact label="Rotation due">
          {isIdle ? (
            "Not while unused"
          ) : rotationDue ? (
            "Now"
          ) : (
            <time dateTime={dueAt} title={formatExactTime(dueAt)}>
              In {plural(daysLeft, "day")}
            </time>
          )}
        </Fact>
        {kind === "webhook" ? (
          <Fact label="Overlap after rotation">{describeOverlap(overlapSeconds)}</Fact>
        ) : (
          <Fact label="Used by">
            <WebhookLinks webhooks={usedBy} />
          </Fact>
        )}
      </Facts>
      {overlaps.length > 0 && <OverlapTable secrets={[secret]} />}
    </Card>
  );
}
