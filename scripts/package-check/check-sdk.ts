import assert from "node:assert/strict";
import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import server from "@/package.json";
import sdk from "@/sdk/package.json";

const MAX_BYTES = 1_000_000;
const BLOCK_BYTES = 4096;

/** `project` has installed the SDK and nothing else. */
export function checkSdk(project: string): void {
  // The server's package holds a copy of the SDK, which runs on the server's dependencies.
  assert.equal(sdk.version, server.version, "The two packages differ in their versions.");
  assert.deepEqual({ ...server.dependencies, ...sdk.dependencies }, server.dependencies, "Their dependencies differ.");

  const folder = join(project, "node_modules");
  const bytes = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => Math.ceil(lstatSync(join(folder, path)).size / BLOCK_BYTES) * BLOCK_BYTES)
    .reduce((sum, size) => sum + size);
  console.log(`The SDK takes ${Math.round(bytes / 1000)} kB of disk, with its dependencies.`);
  assert(bytes < MAX_BYTES, "The SDK must stay under 1 MB.");
}
