// What the webhooks of all tenants that use a profile allow to be done to it.
import { refitSecrets } from "@/lib/configuration/secret-store/refit-secrets";
import { findClash } from "@/lib/configuration/webhooks/find-clash";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { conflict, type AppError } from "@/lib/foundation/errors";
import type { Profile } from "@/lib/wire/profiles/profile";

async function describe(tx: Transaction, where: Prisma.WebhookWhereInput): Promise<string | undefined> {
  const webhook = await tx.webhook.findFirst({ where, select: { code: true, tenantId: true } });
  const tenant =
    webhook &&
    (await tx.tenant.findUnique({ where: { id: webhook.tenantId }, select: { slug: true, externalId: true } }));
  const name = tenant?.externalId ? `external:${tenant.externalId}` : tenant?.slug;
  return webhook ? `the webhook ${webhook.code} of ${name}` : undefined;
}

function inUse(message: string): AppError {
  return conflict("profile_in_use", message);
}

export async function refuseIfUsed(tx: Transaction, name: string): Promise<void> {
  const webhook = await describe(tx, { profile: name, deletedAt: null });
  if (webhook) throw inUse(`It is in use, such as by ${webhook}.`);
  const tenant = await tx.tenant.findFirst({ where: { defaultProfile: name, status: { not: "ERASING" } } });
  if (tenant) throw inUse(`It is the default profile of ${tenant.slug}.`);
}

export async function refuseMisfits(tx: Transaction, keyring: Keyring, before: Profile, after: Profile): Promise<void> {
  const users = { profile: after.name, deletedAt: null };
  const first = !before.secret !== !after.secret && (await describe(tx, users));
  if (first) {
    throw inUse(
      `A profile that is in use can't gain or lose its signature. Move ${first}, and the rest, to a new one.`,
    );
  }

  const misfit = await refitSecrets(tx, keyring, users, after);
  if (misfit) {
    const webhook = await describe(tx, { id: misfit.webhookId });
    throw conflict("secret_mismatch", `A live secret of ${webhook} wouldn't fit. ${misfit.problem}`);
  }

  const withAdditions = await tx.webhook.findMany({
    where: { ...users, OR: [{ headerNames: { isEmpty: false } }, { authConfigs: { some: {} } }] },
    select: { id: true, brand: true, headerNames: true, authConfigs: { select: { authConfig: true } } },
  });
  for (const { id, authConfigs, ...webhook } of withAdditions) {
    const configs = authConfigs.map(({ authConfig }) => authConfig);
    const clash = findClash(after, { ...webhook, url: null }, configs);
    if (clash) throw conflict("header_clash", `It wouldn't fit ${await describe(tx, { id })}. ${clash.problem}`);
  }
}
