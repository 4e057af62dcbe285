import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { statement } from "@/lib/foundation/db/statement";
import type { FieldProblems } from "@/lib/foundation/errors";
import { JsonSchema } from "@/lib/foundation/json-schema/json-schema";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

export interface EnforcedSchemas {
  /** `hookwright.catalogue`'s, when these were read. */
  version: number;
  enforces: (type: string) => boolean;
}

interface Copy extends EnforcedSchemas {
  schemaOf: (type: string) => JsonSchema | undefined;
}

/** At least one row, with the version. It has no schema if that is still $1. */
const selectEnforced = statement<[known: number], { version: number; name: string; schema: Buffer | null }>(
  "select-enforced-schemas",
  `select c.version, lower(t.name collate "C") as name, t.schema
   from hookwright.catalogue c left join hookwright.platform_event_type t on c.version <> $1 and t.enforce_schema`,
);

function copyOf(version: number, schemas: Map<string, JsonSchema>): Copy {
  const schemaOf = (type: string): JsonSchema | undefined => schemas.get(type.toLowerCase());
  return { version, schemaOf, enforces: (type) => schemaOf(type) !== undefined };
}

const cacheOf = perProcess(({ pool }) => {
  // A catalogue starts at version 0, with nothing enforced.
  let copy = copyOf(0, new Map());

  async function read(): Promise<void> {
    const rows = await selectEnforced(pool, copy.version);
    const [{ version }] = rows as [(typeof rows)[number]];
    if (version === copy.version) return;
    const schemas = rows.flatMap(({ name, schema }) => (schema ? [[name, new JsonSchema(schema)] as const] : []));
    copy = copyOf(version, new Map(schemas));
  }
  // Callers share a read, but never one that began before they asked.
  return { current: () => copy, refresh: createBatcher<void, void>(read, { capacity: Infinity }) };
});

/** This process's copy, which may be outdated. Whoever relies on it compares its version with the database's. */
export function enforcedSchemas(services: Services): EnforcedSchemas {
  return cacheOf(services).current();
}

export async function refreshEnforcedSchemas(services: Services): Promise<EnforcedSchemas> {
  await cacheOf(services).refresh();
  return enforcedSchemas(services);
}

/** Null if the data fits, or its type enforces nothing. An outdated copy never refuses what fits by now. */
export async function findSchemaProblems(
  services: Services,
  event: { tenantId: string; type: string; data: Uint8Array },
  field = "data",
): Promise<FieldProblems | null> {
  const { version, schemaOf } = cacheOf(services).current();
  const problems = await schemaOf(event.type)?.findProblems(event.tenantId, event.data, field);
  if (!problems) return null;
  const isCurrent = (await refreshEnforcedSchemas(services)).version === version;
  return isCurrent ? problems : findSchemaProblems(services, event, field);
}

/** For an event that was stored unchecked. It passes if it fits the schema as that is now, or as it was when it was stored. */
export async function findLateSchemaProblems(
  services: Services,
  event: { tenantId: string; type: string; data: Uint8Array; storedAt: Date },
): Promise<FieldProblems | null> {
  await refreshEnforcedSchemas(services);
  const problems = await findSchemaProblems(services, event);
  if (!problems) return null;
  const former = await services.db.formerSchema.findFirst({
    where: { type: event.type.toLowerCase(), replacedAt: { gte: event.storedAt } },
    orderBy: { replacedAt: "asc" },
  });
  const fitted = former && !(await new JsonSchema(former.schema).findProblems(event.tenantId, event.data, "data"));
  return fitted ? null : problems;
}
