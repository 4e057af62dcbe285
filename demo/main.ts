import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { reportFailure } from "@/cli/report-failure";
import { stopSignal } from "@/cli/stop-signal";
import { listen } from "@/cli/web/http-server";
import { withDatabase } from "@/cli/with-database";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { runDemo } from "./run-demo";

const DEFAULT_PORT = "3300";

async function main(): Promise<void> {
  const stop = stopSignal();
  // Only the port comes from the environment, and nothing from .env: the rest belongs to a real installation.
  const given = parseSettings({ PORT: process.env.PORT?.trim() || DEFAULT_PORT, HOOKWRIGHT_LOG_LEVEL: "error" });
  const http = await listen(given.host, given.port, stop);
  const dataDir = mkdtempSync(join(tmpdir(), "hookwright-demo-"));
  console.log(`Making up a week of history in ${dataDir}`);
  try {
    // Browsers share cookies between ports, so signing in at localhost would sign the user out of their installation.
    await withDatabase({ ...given, dataDir, publicUrl: given.internalUrl }, (settings) =>
      runDemo(settings, http, stop),
    );
  } finally {
    rmSync(dataDir, { recursive: true, force: true });
  }
}

// Exits outright: Next.js leaves timers behind.
process.exit(await main().then(() => 0, reportFailure));
