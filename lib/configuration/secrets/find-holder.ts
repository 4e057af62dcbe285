import type { TenantContext } from "@/lib/accounts/access/context";
import type { AuditTarget } from "@/lib/accounts/audit/audit";
import { findEventType } from "@/lib/configuration/event-types/find-event-types";
import { secretOwner, type SecretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import { findWebhook, webhookAsTarget } from "@/lib/configuration/webhooks/find-webhook";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";
import { PROFILES, type Profile, type ProfileName } from "@/lib/wire/profiles";

/** With neither, the tenant, whose secret is the automation secret. */
export type HolderId = Partial<Record<"webhookId" | "eventTypeId", string | null>>;

interface Holder {
  profile: ProfileName;
  target: AuditTarget;
  /** How its audit actions start. */
  action: `${string}.${string}`;
  /** The row that holds the secret, where it isn't the one that was named. */
  heldBy?: HolderId;
}

export interface SecretHolder extends Holder {
  owner: SecretOwner;
  rules: NonNullable<Profile["secret"]>;
}

async function describe(
  tx: Transaction,
  { tenant }: TenantContext,
  { webhookId, eventTypeId }: HolderId,
): Promise<Holder> {
  if (webhookId) {
    const webhook = await findWebhook(tx, tenant.id, webhookId);
    if (PROFILES[webhook.profile].secret?.owner !== "webhook") {
      throw conflict("no_own_secret", `A webhook with the ${webhook.profile} profile has no secret of its own.`);
    }
    return { profile: webhook.profile, target: webhookAsTarget(webhook), action: "webhook.secret_" };
  }
  if (eventTypeId) {
    const { name, refreshUrl, ownId } = await findEventType(tx, tenant.id, eventTypeId);
    if (!refreshUrl) throw conflict("no_own_secret", "This event type has no refresh URL, and so no secret.");
    return {
      profile: "standard",
      target: { kind: "eventType", id: eventTypeId, name },
      action: "event_type.secret_",
      heldBy: { eventTypeId: ownId },
    };
  }
  return {
    profile: "automation",
    target: { kind: "tenant", id: tenant.id, name: tenant.slug },
    action: "automation_secret.",
  };
}

export async function findHolder(tx: Transaction, ctx: TenantContext, id: HolderId): Promise<SecretHolder> {
  const holder = await describe(tx, ctx, id);
  return {
    ...holder,
    owner: secretOwner(ctx.tenant.id, holder.heldBy ?? id),
    rules: PROFILES[holder.profile].secret as SecretHolder["rules"],
  };
}
