import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { clusterIn } from "@/cli/private-database/cluster";
import { stopServer } from "@/cli/private-database/server";
import { SETTING_NAMES } from "@/lib/foundation/settings/parse-settings";
import { createCertificateAuthority } from "./certificates";

declare module "vitest" {
  interface ProvidedContext {
    testDataDir: string;
  }
}

/** Gives this run a folder of its own, for its certificate authority and for the server that database.ts starts. */
export default function setUp(project: TestProject) {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-test-"));
  for (const name of SETTING_NAMES) delete process.env[name];
  process.env.NODE_EXTRA_CA_CERTS = createCertificateAuthority(folder).caFile;
  project.provide("testDataDir", folder);
  return async () => {
    await stopServer(clusterIn(folder));
    rmSync(folder, { recursive: true, force: true });
  };
}
