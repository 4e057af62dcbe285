import { isDeepStrictEqual } from "node:util";
import { audit, type Author } from "@/lib/accounts/audit/audit";
import type { PlatformEventType } from "@/lib/foundation/db/generated/client";
import type { Database, Transaction } from "@/lib/foundation/db/prisma";
import { refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { JsonSchema } from "@/lib/foundation/json-schema/json-schema";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { changedFields } from "@/lib/foundation/schemas/revisions";
import type { Catalogue, CatalogueChanges, PlatformType, SavedCatalogue } from "./platform-type-schemas";

/** Whose turn in Ajv's thread the catalogue's own checks take. */
const OWNER = "catalogue";

type Columns = Omit<PlatformEventType, "id" | "createdAt">;
/** By name in lower case. */
type Stored = Map<string, PlatformEventType>;

function toPlatformType({ schema, example, ...type }: PlatformEventType): PlatformType {
  return { ...type, schema: schema && new RawJson(schema), example: example && new RawJson(example) };
}

function toColumns({ schema, example, ...type }: PlatformType): Columns {
  return { ...type, schema: schema && new Uint8Array(schema.bytes), example: example && new Uint8Array(example.bytes) };
}

function byName(types: PlatformType[]): PlatformType[] {
  return types.toSorted((one, other) => one.name.localeCompare(other.name, "en"));
}

export async function viewCatalogue(db: Database): Promise<Catalogue> {
  return { eventTypes: byName((await db.platformEventType.findMany()).map(toPlatformType)) };
}

async function readStored(db: Transaction): Promise<Stored> {
  const types = await db.platformEventType.findMany({ orderBy: { name: "asc" } });
  return new Map(types.map((type) => [type.name.toLowerCase(), type]));
}

async function findTypeProblems({ schema: bytes, example }: Columns, field: string): Promise<FieldProblems | null> {
  if (!bytes) return null;
  const schema = new JsonSchema(bytes);
  const problems = await schema.findOwnProblems(OWNER, `${field}.schema`);
  return problems ?? (example && schema.findProblems(OWNER, example, `${field}.example`));
}

/** Each problem names its type, which is easier to find in a long list than its place. */
async function refuseBadTypes(types: Columns[], stored: Stored): Promise<void> {
  const problems: FieldProblems = {};
  const names = new Set<string>();
  for (const [index, type] of types.entries()) {
    const [key, field] = [type.name.toLowerCase(), `eventTypes.${index}`];
    if (names.has(key)) problems[`${field}.name`] = `${type.name} is listed twice. Letter case makes no difference.`;
    names.add(key);
    const { schema, example } = type;
    if (changedFields(stored.get(key) ?? {}, { schema, example }).length === 0) continue;
    for (const [path, problem] of Object.entries((await findTypeProblems(type, field)) ?? {})) {
      problems[path] = `${problem} (${type.name})`;
    }
  }
  refuseIfAny(problems);
}

function compare(types: Columns[], stored: Stored): CatalogueChanges {
  const changes: CatalogueChanges = { added: [], changed: [], removed: [] };
  for (const type of types) {
    const before = stored.get(type.name.toLowerCase());
    const fields = before && changedFields(before, type);
    if (!fields) changes.added.push(type.name);
    else if (fields.length > 0) changes.changed.push({ name: type.name, fields });
  }
  const kept = new Set(types.map(({ name }) => name.toLowerCase()));
  for (const [key, { name }] of stored) if (!kept.has(key)) changes.removed.push(name);
  return changes;
}

function enforcedAmong(types: Iterable<Columns>): Map<string, Columns["schema"]> {
  const enforced = [...types].filter(({ enforceSchema }) => enforceSchema);
  return new Map(enforced.map(({ name, schema }) => [name.toLowerCase(), schema]));
}

async function store(tx: Transaction, author: Author, types: Columns[]): Promise<CatalogueChanges> {
  await tx.$executeRaw`select from hookwright.catalogue for update`;
  const stored = await readStored(tx);
  const changes = compare(types, stored);
  const { added, removed } = changes;
  const changed = changes.changed.map(({ name }) => name);
  if (added.length + changed.length + removed.length === 0) return changes;

  // A changed type is deleted and inserted with its id, so that any number of them take two statements.
  const before = (name: string): PlatformEventType | undefined => stored.get(name.toLowerCase());
  const written = new Set([...added, ...changed]);
  await tx.platformEventType.deleteMany({
    where: { id: { in: [...changed, ...removed].flatMap((name) => before(name)?.id ?? []) } },
  });
  await tx.platformEventType.createMany({
    data: types.filter(({ name }) => written.has(name)).map((type) => ({ id: newId(), ...before(type.name), ...type })),
  });
  if (!isDeepStrictEqual(enforcedAmong(types), enforcedAmong(stored.values()))) {
    await tx.catalogue.updateMany({ data: { version: { increment: 1 } } });
  }
  await audit(tx, author, "catalogue.updated", null, { added, changed, removed });
  return changes;
}

/** Makes the list the catalogue. Nothing refers to its rows, so a type that is left out loses only what they say. */
export async function replaceCatalogue(
  db: Database,
  author: Author,
  { eventTypes }: Catalogue,
  { dryRun = false }: { dryRun?: boolean },
): Promise<SavedCatalogue> {
  const [types, stored] = [eventTypes.map(toColumns), await readStored(db)];
  await refuseBadTypes(types, stored);
  const changes = dryRun ? compare(types, stored) : await db.$transaction((tx) => store(tx, author, types));
  return { ...changes, eventTypes: byName(eventTypes) };
}
