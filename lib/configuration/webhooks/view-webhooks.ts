import type { TenantContext } from "@/lib/accounts/access/context";
import { storedProfiles } from "@/lib/configuration/profile-store/find-profiles";
import type { Lane, Prisma } from "@/lib/foundation/db/generated/client";
import { literally } from "@/lib/foundation/db/prisma";
import { statement } from "@/lib/foundation/db/statement";
import { unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { showUrl } from "@/lib/foundation/encryption/stored-urls";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { pageArguments, toPage, type Page, type PageQuery } from "@/lib/foundation/schemas/pages";
import { revisionOf } from "@/lib/foundation/schemas/revisions";
import { MASK } from "@/lib/wire/credentials";
import { STATUS } from "@/lib/wire/delivery-status";
import type { Profile } from "@/lib/wire/profiles/profile";
import { retryFieldOf } from "@/lib/wire/retry-policies";
import { publicKeyText } from "@/lib/wire/secret-formats";
import { editableFields, findWebhook, inboxUrl, WEBHOOK_PARTS, type FoundWebhook } from "./find-webhook";
import { openTransform } from "./fixed-headers";
import type { DeletedWebhook, WebhookQuery, WebhookView } from "./webhook-schemas";

/** For each of the webhooks $1, in order. Counting stops at $2, so the cost doesn't grow with a backlog. */
export const countOpenWork = statement<[webhookIds: string[], cap: number], { waiting: number; deadLetters: number }>(
  "count-open-work",
  `select
     (select count(*)::int from (
        select from hookwright.webhook_delivery_open where webhook_id = w.id and finished_at is null limit $2
      ) as rows) as waiting,
     (select count(*)::int from (
        select from hookwright.webhook_delivery where webhook_id = w.id and status = ${STATUS.FAILED} limit $2
      ) as rows) as "deadLetters"
   from unnest($1::uuid[]) with ordinality as w(id, n)
   order by w.n`,
);

type OpenWork = Pick<WebhookView["health"], "waiting" | "deadLetters">;

function toView(
  ctx: TenantContext,
  webhook: FoundWebhook,
  work: OpenWork,
  profileOf: (name: string) => Profile,
): WebhookView {
  const [secret] = webhook.secrets;
  const lane = webhook.lane as Lane;
  return {
    ...webhook,
    url: showUrl(ctx, webhook.url ?? inboxUrl(ctx.settings.publicUrl, webhook.inbox?.token ?? "")),
    inbox: webhook.inbox !== null,
    secretPrefix: secret?.prefix ?? null,
    publicKey: secret?.publicKey ? publicKeyText(profileOf(webhook.profile), secret.publicKey) : null,
    authConfigIds: webhook.authConfigs.map((use) => use.authConfigId),
    headers: Object.fromEntries(webhook.headerNames.map((name) => [name, MASK])),
    filter: webhook.filter === null ? null : new RawJson(Buffer.from(webhook.filter)),
    hasTransform: webhook.sealedTransform !== null,
    transform: ctx.permissions.includes("manage")
      ? unlessUnreadable(
          () => openTransform(ctx.keyring, webhook.id, webhook.sealedTransform),
          () => "",
        )
      : null,
    retryDelays: retryFieldOf(webhook.retryPolicy) === "retryDelays" ? webhook.retryDelays : null,
    revision: revisionOf(editableFields(webhook)),
    health: { ...lane, ...work, state: lane.failingSince ? "failing" : lane.lastSuccessAt ? "healthy" : "unused" },
  };
}

async function toViews(ctx: TenantContext, webhooks: FoundWebhook[]): Promise<WebhookView[]> {
  const work = await countOpenWork(
    ctx.pool,
    webhooks.map(({ id }) => id),
    HEALTH_COUNT_CAP,
  );
  const withKeyPairs = webhooks.flatMap(({ profile, secrets }) => (secrets[0]?.publicKey ? profile : []));
  const profileOf = await storedProfiles(ctx.db, withKeyPairs);
  return webhooks.map((webhook, index) => toView(ctx, webhook, work[index] as OpenWork, profileOf));
}

export async function viewWebhook(ctx: TenantContext, id: string): Promise<WebhookView> {
  const [view] = await toViews(ctx, [await findWebhook(ctx.db, ctx.tenant.id, id)]);
  return view as WebhookView;
}

/** A page of the ids whose URL holds the text, in as much of it as the caller sees. SQL can't look into one. */
async function idsByUrl(
  ctx: TenantContext,
  query: WebhookQuery,
  where: Prisma.WebhookWhereInput,
  text: string,
): Promise<string[]> {
  const { take, ...all } = pageArguments(query, where);
  const webhooks = await ctx.db.webhook.findMany({ ...all, select: { id: true, url: true } });
  const matches = webhooks.filter(({ url }) => url && showUrl(ctx, url).toLowerCase().includes(text.toLowerCase()));
  return matches.slice(0, take).map(({ id }) => id);
}

export async function listWebhooks(ctx: TenantContext, query: WebhookQuery): Promise<Page<WebhookView>> {
  const where: Prisma.WebhookWhereInput = { tenantId: ctx.tenant.id, deletedAt: null, status: query.status };
  if (query.search) {
    const match = { contains: literally(query.search), mode: "insensitive" } as const;
    where.OR = [
      { code: match },
      { description: match },
      { id: { in: await idsByUrl(ctx, query, where, query.search) } },
    ];
  }
  const rows = await ctx.db.webhook.findMany({ ...pageArguments(query, where), include: WEBHOOK_PARTS });
  return toPage(await toViews(ctx, rows), query);
}

export async function listDeletedWebhooks(
  { db, tenant }: TenantContext,
  query: PageQuery,
): Promise<Page<DeletedWebhook>> {
  const rows = await db.webhook.findMany({
    ...pageArguments(query, { tenantId: tenant.id, deletedAt: { not: null } }),
    select: { id: true, code: true, description: true, deletedAt: true },
  });
  return toPage(rows as DeletedWebhook[], query);
}
