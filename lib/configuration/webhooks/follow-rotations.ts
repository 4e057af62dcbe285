// How rotations pause and resume webhooks. Call these inside `changeConfiguration`, and wake the lanes after it.
import type { TenantAuthor } from "@/lib/accounts/audit/audit";
import { signerOf } from "@/lib/configuration/secret-store/signing-secrets";
import type { Rotation } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { pauseWebhooks, resumeWebhooks } from "./change-status";

async function findHeld(tx: Transaction, webhookIds: string[]): Promise<Set<string>> {
  const holds = await tx.rotationWebhook.findMany({ where: { webhookId: { in: webhookIds }, held: true } });
  return new Set(holds.map(({ webhookId }) => webhookId));
}

/** Holds those that are enabled, or that another rotation holds. One that somebody paused stays theirs to resume. */
export async function joinRotation(
  tx: Transaction,
  ctx: TenantAuthor,
  { id: rotationId, pauses }: Pick<Rotation, "id" | "pauses">,
  webhookIds: string[],
): Promise<void> {
  const data = webhookIds.map((webhookId) => ({ rotationId, webhookId }));
  await tx.rotationWebhook.createMany({ data, skipDuplicates: true });
  if (!pauses) return;
  const held = [...(await findHeld(tx, webhookIds)), ...(await pauseWebhooks(tx, ctx, webhookIds))];
  await tx.rotationWebhook.updateMany({ where: { rotationId, webhookId: { in: held } }, data: { held: true } });
}

/** Resumes those that no rotation holds any more, and answers with their ids. */
export async function resumeUnlessHeld(tx: Transaction, ctx: TenantAuthor, webhookIds: string[]): Promise<string[]> {
  const held = await findHeld(tx, webhookIds);
  const free = webhookIds.filter((id) => !held.has(id));
  return resumeWebhooks(tx, ctx, free);
}

/** No rotation will resume these. */
export async function dropHolds(tx: Transaction, webhookIds: string[]): Promise<void> {
  await tx.rotationWebhook.updateMany({ where: { webhookId: { in: webhookIds } }, data: { held: false } });
}

/**
 * Call it last, when a webhook was made, changed or deleted. It joins the rotations of the secrets that it has come to
 * carry, which may pause it, and leaves the others, which may resume it.
 */
export async function followRotations(tx: Transaction, ctx: TenantAuthor, webhookId: string): Promise<void> {
  const rotations = await tx.rotation.findMany({
    where: { tenantId: ctx.tenant.id },
    include: { webhooks: { where: { webhookId } } },
  });
  if (rotations.length === 0) return;
  const webhook = await tx.webhook.findUniqueOrThrow({ where: { id: webhookId }, include: { authConfigs: true } });
  const signing = await tx.signingSecret.findFirst({ where: { ...signerOf(webhook), expiresAt: null } });
  const carried = [signing?.id, ...webhook.authConfigs.map(({ authConfigId }) => authConfigId)];
  // A disabled webhook joins when it is enabled, and so is paused before it sends anything.
  const concerns = ({ signingSecretId, authConfigId }: Rotation): boolean =>
    webhook.status !== "DISABLED" && carried.some((id) => id === signingSecretId || id === authConfigId);

  const isPaused = webhook.status === "PAUSED";
  if (!isPaused) await dropHolds(tx, [webhookId]);
  const joined = rotations.filter((rotation) => concerns(rotation) && rotation.webhooks.length === 0);
  for (const rotation of joined) await joinRotation(tx, ctx, rotation, [webhookId]);

  const left = rotations.filter((rotation) => !concerns(rotation)).flatMap(({ webhooks }) => webhooks);
  await tx.rotationWebhook.deleteMany({ where: { webhookId, rotationId: { in: left.map((row) => row.rotationId) } } });
  if (isPaused && left.some(({ held }) => held)) await resumeUnlessHeld(tx, ctx, [webhookId]);
}
