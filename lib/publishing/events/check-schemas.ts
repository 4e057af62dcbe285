import { enforcedSchemas, findSchemaProblems } from "@/lib/configuration/event-types/enforced-schemas";
import { refuseIfAny, type FieldProblems } from "@/lib/foundation/errors";
import type { Services } from "@/lib/runtime/services";
import { isRepeat, type FieldNamer } from "./prepare-events";
import type { NewEvent } from "./store-events";

/**
 * Refuses data that doesn't fit an enforced schema. It goes by this process's copy of the catalogue, and answers with
 * that copy's version, for the statement that stores the events to compare.
 */
export async function checkSchemas(services: Services, events: NewEvent[], fieldName: FieldNamer): Promise<number> {
  const catalogue = enforcedSchemas(services);

  async function check(event: NewEvent, index: number): Promise<FieldProblems | null> {
    if (!catalogue.enforces(event.type)) return null;
    const problems = await findSchemaProblems(services, event, fieldName(index, "data"));
    // A repeat is owed its first answer, even if the schema has become stricter since.
    return problems && ((await isRepeat(services, event)) ? null : problems);
  }

  if (events.some(({ type }) => catalogue.enforces(type))) {
    const found = await Promise.all(events.map(check));
    refuseIfAny(Object.fromEntries(found.flatMap((problems) => Object.entries(problems ?? {}))));
  }
  return catalogue.version;
}
