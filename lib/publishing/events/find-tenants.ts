import type { ActorContext, TenantContext } from "@/lib/accounts/access/context";
import { actsForPlatform, TENANT_REQUIRED } from "@/lib/accounts/access/enter-tenant";
import { noSuchTenant } from "@/lib/accounts/access/tenant-names";
import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import { refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import { perProcess } from "@/lib/runtime/per-process";
import type { PublishInput } from "./event-schemas";
import type { FieldNamer } from "./prepare-events";

/** Somebody who may publish in the request's tenant, or the platform with none. */
export type PublisherContext = TenantContext | (ActorContext & { tenant?: undefined });

const selectTenantIds = statement<[names: string[]], { name: string; id: string | null }>(
  "select-tenant-ids",
  "select name, hookwright.tenant_named(name) as id from unnest($1::text[]) as name",
);

const lookUp = perProcess(({ hotPool }) =>
  createBatcher(
    async (lists: string[][]) => {
      const rows = await selectTenantIds(hotPool, withoutRepeats(lists.flat()));
      const ids = new Map(rows.map(({ name, id }) => [name, id]));
      return lists.map(() => ids);
    },
    { capacity: 1000, weigh: (names) => names.length, refusesWhenStalled: true },
  ),
);

/** The id of each event's tenant. Only the platform may name another than the request's, or learn whether one exists. */
export async function findTenants(
  ctx: PublisherContext,
  inputs: PublishInput[],
  fieldName: FieldNamer,
): Promise<string[]> {
  const ownId = ctx.tenant?.id;
  const names = inputs.flatMap(({ tenant }) => tenant ?? []);
  if (names.length === 0) {
    if (!ownId) throw TENANT_REQUIRED;
    return inputs.map(() => ownId);
  }

  const named = await lookUp(ctx)(names);
  function problemOf(name: PublishInput["tenant"]): string | null {
    if (!name) return ownId ? null : "Required, unless the header Hookwright-Tenant names one.";
    if (actsForPlatform(ctx.actor)) return named.get(name) ? null : noSuchTenant(name);
    return named.get(name) === ownId ? null : "Only a platform key may name another tenant than its own.";
  }

  const problems: FieldProblems = {};
  for (const [index, { tenant }] of inputs.entries()) {
    const problem = problemOf(tenant);
    if (problem) problems[fieldName(index, "tenant")] = problem;
  }
  refuseIfAny(problems);
  return inputs.map(({ tenant }) => (tenant ? named.get(tenant) : ownId) as string);
}
