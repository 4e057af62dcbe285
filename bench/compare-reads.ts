import type { ApiLoad } from "./api-load";
import { median, progress, type Figure } from "./figures";

const ROUNDS = 100;

export interface Reader {
  api: ApiLoad;
  /** By the name of their figure. */
  paths: Record<string, string>;
}

/** Each read may take half as long again in the large installation as in the small one. It closes both readers. */
export async function compareReads(title: string, small: Reader, large: Reader): Promise<Figure[]> {
  await using smallApi = small.api;
  await using largeApi = large.api;
  progress("Reading both in turn");
  const figures: Figure[] = [];
  for (const name of Object.keys(small.paths)) {
    const [baselines, values]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      baselines.push((await smallApi.call(small.paths[name] ?? "")).ms);
      values.push((await largeApi.call(large.paths[name] ?? "")).ms);
    }
    const measure = `${title}: ${name}`;
    figures.push({ measure, value: median(values), baseline: median(baselines), unit: "ms", atMost: 1.5 });
  }
  return figures;
}
