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
import { npmStart, type Started } from "./npm-start";
import type { Profiler } from "./profiles";
import { watchUsage, type Usage } from "./usage";

/** Does `work`, and adds what the machine used meanwhile to its result. */
export type Measure = <Result extends object>(work: () => Promise<Result>) => Promise<Result & { usage: Usage }>;

interface Database extends AsyncDisposable {
  databaseUrl: string;
  /** Its size on disk. */
  bytes(): Promise<number>;
}

/** How a process differs from the site's usual ones. */
export interface Variant {
  settings?: Record<string, string>;
  /** The package to run. */
  root?: string;
}

/** A database of its own on the rig's server, and the built command's processes against it. */
export interface Site extends Database {
  services: Services;
  /** As the rig's, with CPU profiles if they were asked for. */
  measure: Measure;
  /** All of Hookwright, by `npm start`. */
  start(): Promise<Started>;
  startWeb(port?: number, variant?: Variant): Promise<Launched & { url: string }>;
  startWorker(variant?: Variant): Promise<Launched>;
  /** A command that ends by itself, and the temporary folder that it runs in. */
  launch(args: string[], variant?: Variant): Launched;
  folder: string;
  /** One to change to. `services` hold it too. */
  nextSecretKey: string;
}

export interface Rig extends AsyncDisposable {
  /** An empty one, for a baseline. */
  newDatabase(): Promise<Database>;
  newSite(): Promise<Site>;
  measure: Measure;
  /** The rig starts it again by itself when it ends. */
  postmasterPid(): number | undefined;
}

export async function stopProcess({ child, finished }: Launched, signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
  child.kill(signal);
  await finished;
}

async function runOnce<Row extends object>(url: string, sql: string): Promise<Row[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query<Row>(sql).finally(() => client.end())).rows;
}

async function createDatabase(serverUrl: string): Promise<Database> {
  const name = `site_${randomBytes(4).toString("hex")}`;
  await runOnce(serverUrl, `create database ${name}`);
  return {
    databaseUrl: Object.assign(new URL(serverUrl), { pathname: name }).href,
    async bytes() {
      const [row] = await runOnce<{ bytes: string }>(serverUrl, `select pg_database_size('${name}') as bytes`);
      return Number(row?.bytes);
    },
    [Symbol.asyncDispose]: async () => void (await runOnce(serverUrl, `drop database ${name} with (force)`)),
  };
}

async function createSite(database: Database, measure: Measure, profiler?: Profiler): Promise<Site> {
  const { databaseUrl } = database;
  await migrate(databaseUrl);

  const [secretKey, nextSecretKey] = [randomBytes(32).toString("hex"), randomBytes(32).toString("hex")];
  const env = {
    DATABASE_URL: databaseUrl,
    HOOKWRIGHT_SECRET_KEY: secretKey,
    HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.1",
    ...profiler?.env,
  };
  const services = await openServices(
    { ...parseSettings(env), databaseUrl, secretKey, oldSecretKeys: [nextSecretKey], logLevel: "silent" },
    "cli",
  );
  const installation = await createInstallation(env);
  const processes: Launched[] = [];
  let started: Started | undefined;

  const launch = (args: string[], { settings, root }: Variant = {}): Launched =>
    installation.launch(args, settings, root);

  async function start(role: string, readyLine: RegExp, variant?: Variant): Promise<Launched> {
    const launched = launch([role], variant);
    processes.push(launched);
    await launched.printed(readyLine);
    return launched;
  }

  return {
    ...database,
    services,
    measure: profiler ? (work) => profiler.during(() => measure(work)) : measure,
    start: async () => (started = await npmStart(env)),
    async startWeb(given, variant) {
      const port = given ?? (await freePort());
      return {
        ...(await start("web", /is running at/, {
          ...variant,
          settings: { ...variant?.settings, PORT: String(port) },
        })),
        url: `http://127.0.0.1:${port}`,
      };
    },
    startWorker: (variant) => start("worker", /worker is running/, variant),
    launch,
    nextSecretKey,
    folder: installation.folder,
    async [Symbol.asyncDispose]() {
      await started?.stop();
      await Promise.all(processes.map((launched) => stopProcess(launched)));
      await installation.remove();
      await services.close();
      await database[Symbol.asyncDispose]();
    },
  };
}

/** A private PostgreSQL as `npm start` runs it, with fsync on, and a certificate authority, in a temporary folder. */
export async function startRig(profiler?: Profiler): Promise<Rig> {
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
  const measure: Measure = async (work) => {
    const usedSince = watchUsage(postmasterPid() ?? NaN);
    return { ...(await work()), usage: usedSince() };
  };
  return {
    newDatabase: () => createDatabase(server.url),
    newSite: async () => createSite(await createDatabase(server.url), measure, profiler),
    measure,
    postmasterPid,
    async [Symbol.asyncDispose]() {
      await server.release();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
