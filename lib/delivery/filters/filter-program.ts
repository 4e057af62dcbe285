// The thread that filters big payloads. Node may run it from source, so its imports name their files in full.
import { parentPort } from "node:worker_threads";
import { compileFilter, type FilteredEvent } from "../../wire/filter.ts";

export interface FilterJob {
  json: string;
  event: Omit<FilteredEvent, "data"> & { data: Uint8Array };
}

const decoder = new TextDecoder();

parentPort?.on("message", ({ json, event }: FilterJob) =>
  parentPort?.postMessage(compileFilter(json).failedCondition({ ...event, data: decoder.decode(event.data) })),
);
