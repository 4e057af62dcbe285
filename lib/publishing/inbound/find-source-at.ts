import { createBatcher } from "@/lib/foundation/concurrency/batcher";
import { notFound } from "@/lib/foundation/errors";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import { withoutRepeats } from "@/lib/foundation/schemas/fields";
import { adapterPath } from "@/lib/publishing/sources/source-kinds";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import { selectSources, type SourceAtDoor } from "./sql/select-sources";

export type SourceAddress = Record<"category" | "adapter" | "id", string>;

// Anybody can cause this look-up, so all of them together take one connection. Nothing is cached: an edit holds at once.
const lookUp = perProcess(({ pool }) =>
  createBatcher(
    async (ids: string[]) => {
      const found = new Map((await selectSources(pool, withoutRepeats(ids))).map((source) => [source.id, source]));
      return ids.map((id) => found.get(id));
    },
    { capacity: 1000, refusesWhenStalled: true },
  ),
);

/** The source that a URL names, in whichever tenant. */
export async function findSourceAt(
  services: Services,
  { category, adapter, id }: SourceAddress,
): Promise<SourceAtDoor> {
  const storedId = parsePublicId("source", id);
  const source = storedId && (await lookUp(services)(storedId));
  if (!source || adapterPath(source.adapter) !== `${category}/${adapter}`.toLowerCase()) throw notFound("source");
  return source;
}
