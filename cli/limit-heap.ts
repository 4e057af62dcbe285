import { PerformanceObserver } from "node:perf_hooks";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";

const SEMI_SPACE_BYTES = 16e6;

/** V8 sizes a heap as if its process had the machine to itself, which under load doubles ours and buys no speed. */
export function limitHeap(): void {
  // Left alone, the old generation grows to four times what is alive before it is collected.
  setFlagsFromString("--heap-growing-percent=50");
  // Little survives a scavenge, and on full cores waiting for helper threads takes longer than doing without them.
  setFlagsFromString("--no-parallel-scavenge");
  // What --max-semi-space-size does, which only Node's command line can set. V8 shrinks the space again when idle.
  let factor = 2;
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find((space) => space.space_name === "new_space");
    const wanted = young && young.space_used_size + young.space_available_size >= SEMI_SPACE_BYTES ? 1 : 2;
    if (wanted !== factor) setFlagsFromString(`--semi-space-growth-factor=${(factor = wanted)}`);
  }).observe({ type: "gc" });
}
