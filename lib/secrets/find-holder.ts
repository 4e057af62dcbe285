import type { TenantContext } from "@/lib/access/context";
import type { AuditTarget } from "@/lib/audit/audit";
import type { Transaction } from "@/lib/db/prisma";
import { conflict } from "@/lib/errors/app-error";
import { findWebhook, webhookAsTarget } from "@/lib/webhooks/find-webhook";
import { PROFILES, type Profile, type ProfileName } from "@/lib/wire/profiles";
import type { SecretOwner } from "./signing-secrets";

/** A webhook's id, or null for the tenant's automation secret. */
export type HolderId = string | null;

export interface SecretHolder {
  owner: SecretOwner;
  profile: ProfileName;
  rules: NonNullable<Profile["secret"]>;
  target: AuditTarget;
  /** How its audit actions start. */
  action: "webhook.secret_" | "automation_secret.";
}

export async function findHolder(
  tx: Transaction,
  { tenant }: TenantContext,
  webhookId: HolderId,
): Promise<SecretHolder> {
  const webhook = webhookId === null ? null : await findWebhook(tx, tenant.id, webhookId);
  const profile = webhook?.profile ?? "automation";
  const rules = PROFILES[profile].secret;
  if (!rules || (webhook && rules.owner !== "webhook")) {
    throw conflict("no_own_secret", `A webhook with the ${profile} profile has no secret of its own.`);
  }
  return {
    owner: { tenantId: tenant.id, webhookId },
    profile,
    rules,
    target: webhook ? webhookAsTarget(webhook) : { kind: "tenant", id: tenant.id, name: tenant.slug },
    action: webhook ? "webhook.secret_" : "automation_secret.",
  };
}
