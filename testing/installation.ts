import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeAll } from "vitest";
import { createKeyFromCli } from "@/lib/accounts/api-keys/create-key-from-cli";
import { createApiListener } from "@/lib/api/app";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import type { Settings } from "@/lib/foundation/settings/settings";
import { openServices } from "@/lib/runtime/services";
import { SCHEDULED_TASKS, type TaskName } from "@/worker/schedules";
import { startWorker } from "@/worker/start-worker";
import { createApiClient } from "./api-client";
import { createTestDatabase, type TestDatabase } from "./database";

export interface InstallationOptions {
  /** How many start with it. More can be started later. */
  workers?: number;
  settings?: Partial<Settings>;
  nameServers?: string[];
  /** A fresh one unless given. It is dropped when the installation stops. */
  database?: TestDatabase;
  /** Runs on the migrated database before anything connects. */
  prepare?: (databaseUrl: string) => Promise<unknown>;
}

export type Installation = Awaited<ReturnType<typeof startInstallation>>;

/** The real API and workers in this process, on a real socket and a database of their own. There is no console. */
export async function startInstallation(options: InstallationOptions = {}) {
  const { workers = 1, settings: overrides, nameServers, prepare } = options;
  const database = options.database ?? (await createTestDatabase());
  await prepare?.(database.url);
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const settings: Settings = {
    ...parseSettings({
      HOOKWRIGHT_PUBLIC_URL: url,
      HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.1",
      HOOKWRIGHT_LOG_LEVEL: "error",
    }),
    databaseUrl: database.url,
    secretKey: randomBytes(32).toString("hex"),
    ...overrides,
  };
  const services = await openServices(settings, "web", nameServers);
  server.on("request", createApiListener(services));

  const running = new Set<() => Promise<void>>();
  async function addWorker() {
    const own = await openServices(settings, "worker", nameServers);
    const worker = await startWorker(own);
    async function stop() {
      if (!running.delete(stop)) return;
      await worker.stop();
      await own.close();
    }
    running.add(stop);
    return { services: own, stop };
  }
  await Promise.all(Array.from({ length: workers }, addWorker));

  const platformKey = await createKeyFromCli(services, { tenantName: null, name: "Tests" });
  const anonymous = createApiClient(url);
  return {
    url,
    settings,
    services,
    anonymous,
    platform: anonymous.with({ authorization: `Bearer ${platformKey}` }),
    addWorker,
    /** Runs a schedule's task now, instead of waiting for its turn. */
    runTask: (name: TaskName) => SCHEDULED_TASKS[name](services, new AbortController().signal),
    sql: async (text: string, ...values: unknown[]) => (await services.pool.query(text, values)).rows,
    async stop() {
      await Promise.all([...running].map((stop) => stop()));
      server.close();
      server.closeAllConnections();
      await services.close();
      await database.drop();
    },
  };
}

/** One installation for the calling test file. */
export function useInstallation(options: InstallationOptions | (() => InstallationOptions) = {}): Installation {
  const installation = {} as Installation;
  beforeAll(
    async () =>
      void Object.assign(installation, await startInstallation(typeof options === "function" ? options() : options)),
  );
  afterAll(() => installation.stop());
  return installation;
}
