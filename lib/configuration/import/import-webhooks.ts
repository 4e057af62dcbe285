import type { Author } from "@/lib/accounts/audit/audit";
import { externalIdIn } from "@/lib/accounts/access/tenant-names";
import { lockNames } from "@/lib/accounts/tenants/claim-names";
import { PROFILES_LOCK } from "@/lib/accounts/tenants/default-profile";
import { raiseVersion } from "@/lib/configuration/change-configuration";
import { newSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import { insertTenants } from "@/lib/configuration/setup/create-tenant";
import { creationEntry } from "@/lib/configuration/webhooks/create-webhook";
import { sealHeaders } from "@/lib/configuration/webhooks/fixed-headers";
import { followRotations } from "@/lib/configuration/webhooks/follow-rotations";
import { hasOwnSecret } from "@/lib/configuration/webhooks/own-secret";
import { insertRows } from "@/lib/foundation/db/insert-rows";
import { advisoryLock, sharedAdvisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import { sealUrl } from "@/lib/foundation/encryption/stored-urls";
import { refuseIfAny } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { shareTenantFields, tenantKey } from "./among-rows";
import { findTenantIds } from "./find-stored";
import type { ImportInput, ImportResult } from "./import-schemas";
import { parseRows, type RowFields } from "./parse-rows";
import { planImport, type PlannedWebhook } from "./plan-import";

/** What `changeConfiguration` locks for one tenant, and the names of those to be made. */
async function lockTenants(tx: Transaction, rows: RowFields[]): Promise<void> {
  await sharedAdvisoryLock(tx, PROFILES_LOCK);
  // Only imports lock many tenants, and by taking turns they can't deadlock.
  await advisoryLock(tx, "import");
  const known = await findTenantIds(tx, rows);
  const missing = rows.map(tenantKey).filter((key) => !known.has(key));
  await lockNames(
    tx,
    missing.map((key) => {
      const externalId = externalIdIn(key);
      return externalId === undefined ? { slug: key } : { externalId };
    }),
  );
  // Some may have been made meanwhile.
  const ids = [...(await findTenantIds(tx, rows)).values()];
  await tx.$executeRaw`select from hookwright.tenant where id = any(${ids}::uuid[]) order by id for no key update`;
}

/** `createWebhook` in bulk. A new webhook has nothing due, so no lane is woken. */
async function insertWebhooks(tx: Transaction, ctx: Services & Author, webhooks: PlannedWebhook[]): Promise<void> {
  const { keyring } = ctx;
  const rows = webhooks.map(({ tenantId, draft, profile, secret, result }) => {
    const { url, headers, transform, authConfigIds, ...columns } = draft;
    const storedUrl = sealUrl(keyring, tenantId, url as string);
    const owner = secretOwner(tenantId, { webhookId: draft.id });
    const signing = hasOwnSecret(profile) ? newSigningSecret(keyring, owner, profile, secret) : undefined;
    if (signing?.row.publicKey) result.publicKey = signing.secret;
    return {
      storedUrl,
      webhook: { ...columns, ...sealHeaders(keyring, draft.id, headers), tenantId, urlId: storedUrl.id },
      secret: signing?.row,
      entry: creationEntry({ ...ctx, tenant: { id: tenantId } }, draft, storedUrl),
    };
  });
  await insertRows(
    tx,
    "stored_url",
    rows.map(({ storedUrl }) => storedUrl),
  );
  await insertRows(
    tx,
    "tenant_webhook",
    rows.map(({ webhook }) => webhook),
  );
  await insertRows(
    tx,
    "webhook_lane",
    rows.map(({ webhook }) => ({ webhookId: webhook.id })),
  );
  await insertRows(
    tx,
    "signing_secret",
    rows.flatMap(({ secret }) => secret ?? []),
  );
  await insertRows(
    tx,
    "audit_entry",
    rows.map(({ entry }) => entry),
  );

  const tenantIds = webhooks.map(({ tenantId }) => tenantId);
  await tx.$executeRawUnsafe(raiseVersion("id = any($1::uuid[])"), tenantIds);
  const rotations = await tx.rotation.findMany({ where: { tenantId: { in: tenantIds } } });
  // One with a secret of its own carries none that is being rotated.
  for (const { tenantId, draft } of webhooks.filter(({ profile }) => !hasOwnSecret(profile))) {
    if (!rotations.some((rotation) => rotation.tenantId === tenantId)) continue;
    await followRotations(tx, { ...ctx, tenant: { id: tenantId } }, draft.id);
  }
}

/** Across tenants, for the platform. It makes all that the rows lack, or nothing, and changes nothing that exists. */
export async function importWebhooks(ctx: Services & Author, input: ImportInput): Promise<ImportResult> {
  const { dryRun = false, generateSecrets = false } = input;
  const rows = await parseRows(ctx, shareTenantFields(input.rows));
  if (dryRun) return { rows: (await planImport(ctx.db, ctx.keyring, rows, generateSecrets)).results };

  return ctx.db.$transaction(async (tx) => {
    await lockTenants(
      tx,
      rows.map(({ fields }) => fields),
    );
    const { results, tenants, webhooks } = await planImport(tx, ctx.keyring, rows, generateSecrets);
    const problems = results.flatMap((result, index) =>
      Object.entries(result.problems).map(([field, problem]) => [`rows.${index}.${field}`, problem] as const),
    );
    refuseIfAny(Object.fromEntries(problems));
    await insertTenants(tx, ctx, [...tenants.values()]);
    await insertWebhooks(tx, ctx, webhooks);
    return { rows: results };
  });
}
