import type { TenantContext } from "@/lib/accounts/access/context";
import { findSecrets } from "@/lib/configuration/secrets/list-secrets";
import type { SecretView } from "@/lib/configuration/secrets/secret-schemas";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { AppError } from "@/lib/foundation/errors";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { STEPS, type RotationView } from "./rotation-schemas";

type Row = Prisma.RotationGetPayload<{ include: { webhooks: true } }>;

function secretIdOf({ signingSecretId, authConfigId }: Row): string {
  return (signingSecretId ?? authConfigId) as string;
}

function viewWebhooks(row: Row, { usedBy }: SecretView): RotationView["webhooks"] {
  const joined = new Map(row.webhooks.map((webhook) => [webhook.webhookId, webhook]));
  return usedBy.flatMap(({ id, code, status }) => {
    const webhook = joined.get(id);
    if (!webhook || status === "DISABLED") return [];
    const { held, testedAt, testStatusCode: statusCode, testError: error } = webhook;
    return { id, code, held, lastTest: testedAt && { statusCode, error, testedAt } };
  });
}

function viewRotation({ permissions }: TenantContext, row: Row, secret: SecretView): RotationView {
  const webhooks = viewWebhooks(row, secret);
  const resume = webhooks.some(({ held }) => held);
  // During an overlap a test passes on the old signature, and nothing fails for want of one.
  const test = resume || (webhooks.length > 0 && secret.overlaps.length === 0);
  const steps = STEPS.filter((step) => ({ install: true, test, resume })[step]);
  const step = steps.includes(row.step) ? row.step : test ? "test" : "install";
  return { ...row, secret, webhooks, steps, step, startedBy: permissions.includes("staff") ? row.startedBy : null };
}

/** Leaves out those whose secret the caller can't see. */
async function viewRotations(db: Transaction, ctx: TenantContext, rows: Row[]): Promise<RotationView[]> {
  const secrets = await findSecrets(db, ctx, rows.map(secretIdOf));
  return rows.flatMap((row) => {
    const secret = secrets.find(({ id }) => id === secretIdOf(row));
    return secret ? viewRotation(ctx, row, secret) : [];
  });
}

export async function findRotation(db: Transaction, ctx: TenantContext, id: string): Promise<RotationView> {
  const rows = await db.rotation.findMany({ where: { id, tenantId: ctx.tenant.id }, include: { webhooks: true } });
  const [rotation] = await viewRotations(db, ctx, rows);
  if (!rotation)
    throw new AppError("not_found", "No such rotation. It may have been finished, or given a newer value.");
  return rotation;
}

export async function listRotations(ctx: TenantContext, query: PageQuery): Promise<Page<RotationView>> {
  const rows = await ctx.db.rotation.findMany({
    ...pageArguments(query, { tenantId: ctx.tenant.id }),
    include: { webhooks: true },
  });
  const { data, nextCursor } = toPage(rows, query);
  return { data: await viewRotations(ctx.db, ctx, data), nextCursor };
}
