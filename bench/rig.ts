import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { clusterIn } from "@/cli/private-database/cluster";
import { holdPrivateDatabase } from "@/cli/private-database/hold-private-database";
import { runningPostmaster } from "@/cli/private-database/postmaster";
import { migrate } from "@/lib/foundation/migrations/migrate";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { openServices, type Services } from "@/lib/runtime/services";
import { createCertificateAuthority } from "@/testing/certificates";
import { createInstallation, freePort, type Launched } from "@/testing/running-app";

/** A database of its own on the rig's server, and the built command's processes against it. */
export interface Site extends AsyncDisposable {
  services: Services;
  databaseUrl: string;
  startWeb(port?: number): Promise<Launched & { url: string }>;
  startWorker(): Promise<Launched>;
}

export interface Rig extends AsyncDisposable {
  newSite(): Promise<Site>;
  /** The rig starts it again by itself when it ends. */
  postmasterPid(): number | undefined;
}

export async function stopProcess({ child, finished }: Launched, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  child.kill(signal);
  await finished;
}

async function runOnce(url: string, sql: string): Promise<void> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

async function createSite(serverUrl: string): Promise<Site> {
  const name = `site_${randomBytes(4).toString("hex")}`;
  await runOnce(serverUrl, `create database ${name}`);
  const databaseUrl = Object.assign(new URL(serverUrl), { pathname: name }).href;
  await migrate(databaseUrl);

  const secretKey = randomBytes(32).toString("hex");
  const env = { DATABASE_URL: databaseUrl, HOOKWRIGHT_SECRET_KEY: secretKey, HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.1" };
  const services = await openServices({ ...parseSettings(env), databaseUrl, secretKey, logLevel: "silent" }, "cli");
  const installation = await createInstallation(env);
  const processes: Launched[] = [];

  async function start(role: string, readyLine: RegExp, extra = {}): Promise<Launched> {
    const launched = installation.launch([role], extra);
    processes.push(launched);
    await launched.printed(readyLine);
    return launched;
  }

  return {
    services,
    databaseUrl,
    async startWeb(given) {
      const port = given ?? (await freePort());
      return { ...(await start("web", /is running at/, { PORT: String(port) })), url: `http://127.0.0.1:${port}` };
    },
    startWorker: () => start("worker", /worker is running/),
    async [Symbol.asyncDispose]() {
      await Promise.all(processes.map((launched) => stopProcess(launched)));
      await installation.remove();
      await services.close();
      await runOnce(serverUrl, `drop database ${name} with (force)`);
    },
  };
}

/** A private PostgreSQL as `npm start` runs it, with fsync on, and a certificate authority, in a temporary folder. */
export async function startRig(): Promise<Rig> {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-bench-"));
  process.env.NODE_EXTRA_CA_CERTS = createCertificateAuthority(folder).caFile;
  const server = await holdPrivateDatabase(folder);
  const postmasterPid = (): number | undefined => runningPostmaster(clusterIn(folder))?.pid;
  // Also after Ctrl-C or a crash. The other processes end with their parent.
  process.once("exit", () => {
    const pid = postmasterPid();
    if (pid) process.kill(pid, "SIGQUIT");
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
  return {
    newSite: () => createSite(server.url),
    postmasterPid,
    async [Symbol.asyncDispose]() {
      await server.release();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
