import { createBatcher } from "@/lib/batching/batcher";
import { notFound } from "@/lib/errors/app-error";
import { parsePublicId } from "@/lib/ids/public-id";
import { perProcess } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";
import { withoutRepeats } from "@/lib/schemas/fields";
import { adapterPath } from "@/lib/sources/source-kinds";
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
