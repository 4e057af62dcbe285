import type { WireEvent } from "@/lib/wire/body";
import { parseExactly } from "@/lib/wire/exact-json";
import type { Filter } from "@/lib/wire/filter";

/** The condition that the event fails, or null. */
export function failedCondition(_tenantId: string, filter: Filter, event: WireEvent): Promise<string | null> {
  const { id, type, occurredAt, data } = event;
  return Promise.resolve(
    filter({ id, type, timestamp: occurredAt.toISOString(), data: parseExactly(data.toString()) }),
  );
}
