import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of package.json, found by the package's own name so that source and bundle agree. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve("hookwright/package.json"));
}
