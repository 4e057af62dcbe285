import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { explainDatabaseFailure } from "@/cli/database-failure";
import { clusterIn, clusterUrl, ensureCluster } from "@/cli/private-database/cluster";
import { findPrograms } from "@/cli/private-database/find-programs";
import { ensureServer, stopServer } from "@/cli/private-database/server";
import { StartupError } from "@/lib/foundation/errors";
import { migrate } from "@/lib/foundation/migrations/migrate";
import { issueCertificate } from "@/testing/certificates";
import { createTestDatabase, queryOnce } from "@/testing/database";
import { startInstallation } from "@/testing/installation";
import { freePort } from "@/testing/running-app";
import { newTenant } from "@/testing/tenant";
import { connectionOptions } from "./pool";

const HOW = "select case when ssl then 'tls' else 'plain' end as how from pg_stat_ssl where pid = pg_backend_pid()";
const psql = join(findPrograms(null), "psql");
const folder = mkdtempSync(join(tmpdir(), "hookwright-tls-"));
const cluster = clusterIn(folder);
const files = {
  CA: process.env.NODE_EXTRA_CA_CERTS!,
  OTHER_CA: join(folder, "other.pem"),
  CERT: join(folder, "client.pem"),
  KEY: join(folder, "client.key"),
};
let port: number;

beforeAll(async () => {
  await ensureCluster(cluster);
  const write = (path: string, text: string) => writeFileSync(path, text, { mode: 0o600 });
  const inCluster = (name: string) => join(cluster.folder, "cluster", name);
  const [server, client] = [issueCertificate({ names: ["localhost"] }), issueCertificate({ selfSigned: true })];
  write(files.OTHER_CA, client.cert);
  write(files.CERT, client.cert);
  write(files.KEY, client.key);
  const owned = { "server.crt": server.cert, "server.key": server.key, "clients.crt": client.cert };
  for (const [name, text] of Object.entries(owned)) write(inCluster(name), text);
  spawnSync("chown", ["-R", `--reference=${cluster.folder}`, cluster.folder]);
  appendFileSync(inCluster("postgresql.conf"), "ssl = on\nssl_ca_file = 'clients.crt'\n");
  write(
    inCluster("pg_hba.conf"),
    `hostssl all tls_only 127.0.0.1/32 scram-sha-256
     hostnossl all plain_only 127.0.0.1/32 scram-sha-256
     hostssl all certified 127.0.0.1/32 scram-sha-256 clientcert=verify-ca
     host all trusted 127.0.0.1/32 trust
     host all either,hookwright 127.0.0.1/32 scram-sha-256\n`,
  );
  port = await ensureServer(cluster, await freePort());
  const roles = ["either", "tls_only", "plain_only", "certified", "trusted"];
  await queryOnce(
    clusterUrl(cluster, port),
    roles.map((role) => `create role ${role} login superuser password 'p#w'`).join(";"),
  );
});
afterAll(async () => {
  await stopServer(cluster);
  rmSync(folder, { recursive: true });
});

/** "tls", "plain", or the message that the operator gets. */
async function connect(url: string): Promise<string> {
  const client = new pg.Client(connectionOptions(url, "test"));
  try {
    await client.connect();
    return (await client.query(HOW)).rows[0].how;
  } catch (error) {
    const explained = explainDatabaseFailure(error, url);
    if (explained instanceof StartupError) return explained.message;
    throw error;
  } finally {
    await client.end();
  }
}

const urlOf = (user: string, query: string) =>
  `postgres://${user}:p#w@127.0.0.1:${port}/postgres?${query.replace(/\b[A-Z_]{2,}\b/g, (name) => files[name] ?? name)}`;
const BY_NAME = "host=localhost&hostaddr=127.0.0.1";

test.each<[string, string, string | RegExp]>([
  ["either", "", "tls"],
  ["either", "sslmode=disable", "plain"],
  ["either", "sslmode=allow", "plain"],
  ["tls_only", "sslmode=allow", "tls"],
  ["tls_only", "sslmode=disable", /pg_hba.conf/],
  ["plain_only", "sslmode=prefer", "plain"],
  ["either", "sslmode=prefer&sslrootcert=OTHER_CA", "plain"],
  ["either", "sslmode=require", "tls"],
  ["plain_only", "sslmode=require", /pg_hba.conf/],
  ["either", "sslmode=require&sslrootcert=CA", "tls"],
  ["either", "sslmode=require&sslrootcert=OTHER_CA", /authority in sslrootcert/],
  ["either", "sslmode=verify-ca&sslrootcert=CA", "tls"],
  ["either", "sslmode=verify-ca&sslrootcert=OTHER_CA", /authority in sslrootcert/],
  ["either", "sslmode=verify-full&sslrootcert=CA", /host name that the certificate has/],
  ["either", `sslmode=verify-full&sslrootcert=CA&${BY_NAME}`, "tls"],
  ["certified", "sslmode=require", /client certificate/],
  ["certified", "sslmode=require&sslcert=CERT&sslkey=KEY", "tls"],
  ["either", "sslmode=require&channel_binding=require", "tls"],
  ["either", "sslmode=disable&channel_binding=require", /channel_binding/],
  ["trusted", "channel_binding=require", /channel_binding/],
  ["either", "password=wrong", /password/],
  ["either", "password=", /password/],
  ["either", "options=-c%20no_such%3D1", /no_such.*options/],
  ["either", "target_session_attrs=read-write", "tls"],
  ["either", "target_session_attrs=read-write&options=-c%20default_transaction_read_only%3Don", /read-only/],
])("%s with ?%s: %s, as with psql", async (user, query, outcome) => {
  const url = urlOf(user, query);
  expect(await connect(url)).toMatch(typeof outcome === "string" ? new RegExp(`^${outcome}$`) : outcome);
  // The PostgreSQL from npm has no psql.
  if (!existsSync(psql)) return;
  const { stdout } = spawnSync(psql, ["-XAtwc", HOW, url], { encoding: "utf8" });
  expect(stdout.trim()).toBe(typeof outcome === "string" ? outcome : "");
});

test.each(["sslrootcert=system", "sslmode=verify-full"])(
  "?%s trusts the machine's authorities, for the right name",
  async (query) => {
    expect(await connect(urlOf("either", `${query}&${BY_NAME}`))).toBe("tls");
    expect(await connect(urlOf("either", query))).toMatch(/host name/);
  },
);

test("a server without TLS is used in clear only where the mode allows it", async () => {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  expect(await connect(`${database.url}&sslmode=prefer`)).toBe("plain");
  expect(await connect(`${database.url}&sslmode=require`)).toMatch(/doesn't offer TLS/);
});

test("a host that is down is passed over, be it a socket or an address", async () => {
  const hosts = `host=${folder},127.0.0.1,127.0.0.1&port=1,${await freePort()},${port}`;
  expect(await connect(urlOf("either", hosts))).toBe("tls");
});

test("migrations, pools, jobs and the listener all read the URL alike", async () => {
  const url = urlOf("tls_only", "sslmode=allow");
  await migrate(url);
  const app = await startInstallation({ database: { url, drop: async () => {} } });
  onTestFinished(app.stop);
  const tenant = await newTenant(app);
  await tenant.addWebhook();
  await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  const listeners = "select from pg_stat_activity where usename = 'tls_only' and application_name like '%-listener'";
  await expect.poll(() => queryOnce(clusterUrl(cluster, port), listeners), { timeout: 30_000 }).toHaveLength(1);
});
