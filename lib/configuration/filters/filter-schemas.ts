import { z } from "zod";
import { subscription } from "@/lib/configuration/shared-fields";
import { listOf, rawJson } from "@/lib/foundation/schemas/fields";
import { compileFilter, FilterError } from "@/lib/wire/filter";

const MAX_FILTER_BYTES = 16 * 1024;

export const filterSchema = rawJson.meta({
  type: "object",
  additionalProperties: true,
  description: 'A query such as `{"data.amount": {"$gte": 100}}`. An event that fails it is `SKIPPED`.',
});

/** It stays JSON text, which keeps a large integer's digits. An empty one is none. */
export const filterInput = filterSchema.transform(({ bytes }, context) => {
  const json = Buffer.from(bytes).toString();
  try {
    if (bytes.length > MAX_FILTER_BYTES) throw new FilterError(`At most ${MAX_FILTER_BYTES / 1024} KiB.`);
    compileFilter(json);
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    context.addIssue(error.message);
  }
  return /^\{\s*\}$/.test(json) ? null : json;
});

export const filterPreviewInput = z.strictObject({
  filter: filterInput,
  events: listOf(subscription, 1, 500).default(["*"]).meta({ description: "As a webhook's." }),
});

export const filterPreviewSchema = z.object({ checked: z.int(), passed: z.int() }).meta({ id: "FilterPreview" });

export type FilterPreviewInput = z.output<typeof filterPreviewInput>;
export type FilterPreview = z.output<typeof filterPreviewSchema>;
