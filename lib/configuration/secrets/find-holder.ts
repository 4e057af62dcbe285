import type { TenantContext } from "@/lib/accounts/access/context";
import type { AuditTarget } from "@/lib/accounts/audit/audit";
import { findEventType } from "@/lib/configuration/event-types/find-event-types";
import { storedProfile } from "@/lib/configuration/profile-store/find-profiles";
import { secretOwner, type SecretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import { findWebhook, webhookAsTarget } from "@/lib/configuration/webhooks/find-webhook";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";

/** With neither, the tenant, whose secret is the automation secret. */
export type HolderId = Partial<Record<"webhookId" | "eventTypeId", string | null>>;

interface Holder {
  profile: Profile;
  target: AuditTarget;
  /** How its audit actions start. */
  action: `${string}.${string}`;
  /** The row that holds the secret, where it isn't the one that was named. */
  heldBy?: HolderId;
}

async function describe(
  tx: Transaction,
  { tenant }: TenantContext,
  { webhookId, eventTypeId }: HolderId,
): Promise<Holder> {
  if (webhookId) {
    const webhook = await findWebhook(tx, tenant.id, webhookId);
    const profile = await storedProfile(tx, webhook.profile);
    if (profile.secret?.owner !== "webhook") {
      throw conflict("no_own_secret", `A webhook with the ${webhook.profile} profile has no secret of its own.`);
    }
    return { profile, target: webhookAsTarget(webhook), action: "webhook.secret_" };
  }
  if (eventTypeId) {
    const { name, refreshUrl, ownId } = await findEventType(tx, tenant.id, eventTypeId);
    if (!refreshUrl) throw conflict("no_own_secret", "This event type has no refresh URL, and so no secret.");
    return {
      profile: PROFILES.standard,
      target: { kind: "eventType", id: eventTypeId, name },
      action: "event_type.secret_",
      heldBy: { eventTypeId: ownId },
    };
  }
  return {
    profile: PROFILES.automation,
    target: { kind: "tenant", id: tenant.id, name: tenant.slug },
    action: "automation_secret.",
  };
}

export async function findHolder(
  tx: Transaction,
  ctx: TenantContext,
  id: HolderId,
): Promise<Holder & { owner: SecretOwner }> {
  const holder = await describe(tx, ctx, id);
  return { ...holder, owner: secretOwner(ctx.tenant.id, holder.heldBy ?? id) };
}
