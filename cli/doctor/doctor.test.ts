import dns from "node:dns";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { issueCertificate } from "@/testing/certificates";
import { createEmptyDatabase, createTestDatabase, queryOnce } from "@/testing/database";
import { useMailingInstallation } from "@/testing/mailing-installation";
import { canPool, startPooler } from "@/testing/pooler";
import { createInstallation, freePort } from "@/testing/running-app";
import { POLLING } from "@/testing/tenant";
import { examine } from "./doctor";
import { checkPublicUrl } from "./url-checks";

const { app, smtp } = useMailingInstallation();
afterEach(() => void vi.restoreAllMocks());

const healthy = () => ({
  DATABASE_URL: app.settings.databaseUrl,
  HOOKWRIGHT_SECRET_KEY: app.settings.secretKey,
  HOOKWRIGHT_PUBLIC_URL: app.url,
  SMTP_URL: app.settings.smtpUrl!,
  MAIL_FROM: "hooks@example.com",
});

/** What isn't ok, by check. */
async function complaints(changes: Record<string, string>) {
  const found: Record<string, string> = {};
  for await (const [name, { status, text }] of examine(() => ({ ...healthy(), ...changes }))) {
    if (status !== "ok") found[name] = `${status}: ${text}`;
  }
  return found;
}

const like = (patterns: Record<string, RegExp>) =>
  Object.fromEntries(Object.entries(patterns).map(([name, pattern]) => [name, expect.stringMatching(pattern)]));

async function serve(listener: RequestListener, tls?: https.ServerOptions) {
  const server = tls ? https.createServer(tls, listener) : createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `${tls ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

async function newMachine(env: Record<string, string>) {
  const machine = await createInstallation(env);
  onTestFinished(machine.remove);
  return machine;
}

test("a healthy installation gets one line for each check, and mail gets a login and no message", async () => {
  const issuer: string = await serve((_request, response) => {
    const endpoints = { authorization_endpoint: issuer, token_endpoint: issuer, userinfo_endpoint: issuer };
    response.end(JSON.stringify({ issuer, ...endpoints }));
  });
  const sso = {
    HOOKWRIGHT_OIDC_ISSUER: issuer,
    HOOKWRIGHT_OIDC_CLIENT_ID: "id",
    HOOKWRIGHT_OIDC_CLIENT_SECRET: "sso-secret",
  };
  // It would count as a refusal if it were asked to take a message.
  smtp.state.refuse = { from: "550 No" };
  const { code, stdout, stderr } = await (await newMachine({ ...healthy(), ...sso })).cli(["doctor"]);

  expect([code, stderr]).toEqual([0, ""]);
  expect(stdout.split("\n").map((line) => line.split(/ {2,}/, 2).join(" "))).toEqual([
    ..."settings,database,pooler,privileges,schema,connections,clock,key,workers,mail,public URL,single sign-on"
      .split(",")
      .map((name) => `ok ${name}`),
    "",
  ]);
  expect([smtp.logins.length, smtp.state.refusals]).toEqual([1, 0]);
  for (const secret of [
    app.settings.secretKey,
    new URL(app.settings.databaseUrl).password,
    "smtp-password",
    "sso-secret",
  ]) {
    expect(stdout).not.toContain(secret);
  }
});

test("bad settings and a missing database stop only the checks that need them, and no data folder is made", async () => {
  const machine = await newMachine({ HOOKWRIGHT_PUBLIC_URL: app.url });
  writeFileSync(join(machine.folder, ".env"), "SMTP_URL=mail:hunter2@example\r\nHOOKWRIGHT_LOG_LEVEL=loud\r\n");
  const { code, stdout } = await machine.cli(["doctor"]);

  expect(code).toBe(1);
  expect(stdout).toMatch(
    /^failure +settings .*SMTP_URL must.*HOOKWRIGHT_LOG_LEVEL must.*\nfailure +database .*hookwright start/,
  );
  expect(stdout).toMatch(
    /^warning +key +Not checked. Mend the database.*^warning +mail +Not checked. Mend the settings/ms,
  );
  expect(stdout).toMatch(/^warning +public URL .* leads to a Hookwright/m);
  expect(stdout).not.toContain("hunter2");
  expect(existsSync(machine.dataDir)).toBe(false);
});

test("an empty database is left empty, and its role's lack of rights and connections is named", async () => {
  const database = await createEmptyDatabase();
  const url = new URL(database.url);
  url.username = `doctor_${url.pathname.slice(1)}`;
  await queryOnce(database.url, `create role ${url.username} login password '${url.password}' connection limit 10`);
  onTestFinished(() => queryOnce(database.url, `drop role ${url.username}`).then(database.drop));
  smtp.state.refuse = { auth: "535 5.7.8 smtp-password is wrong" };

  const found = await complaints({
    DATABASE_URL: url.href,
    HOOKWRIGHT_OIDC_ISSUER: app.url,
    HOOKWRIGHT_OIDC_CLIENT_ID: "id",
    HOOKWRIGHT_OIDC_CLIENT_SECRET: "secret",
  });
  smtp.state.refuse = {};
  expect(found).toEqual(
    like({
      privileges: /^failure: .*GRANT CREATE ON DATABASE/,
      schema: /^failure: .*hookwright migrate/,
      connections: /^warning: The connection limit of the role .* allows 10.* up to 35/,
      workers: /^warning: Not checked. Mend the schema/,
      mail: /^failure: (?!.*smtp-password).*refuses the login with 535.*password in SMTP_URL/,
      "public URL": /^failure: .*another installation/,
      "single sign-on": /^failure: .*HOOKWRIGHT_OIDC_ISSUER/,
    }),
  );
  expect(await queryOnce(database.url, "select from pg_namespace where nspname like 'hookwright%'")).toEqual([]);
});

test("a database with no worker fails, as does a role that can't use its tables", async () => {
  const database = await createTestDatabase();
  const url = new URL(database.url);
  url.username = `doctor_${url.pathname.slice(1)}`;
  await queryOnce(database.url, `create role ${url.username} login password '${url.password}'`);
  onTestFinished(() => queryOnce(database.url, `drop role ${url.username}`).then(database.drop));

  expect(await complaints({ DATABASE_URL: database.url })).toMatchObject(
    like({ workers: /^failure: None is running/ }),
  );
  expect(await queryOnce(database.url, "select from hookwright.installation")).toEqual([]);
  expect(await complaints({ DATABASE_URL: url.href })).toMatchObject(
    like({ privileges: /^failure: .*can't use hookwright.* and \d+ more.*restore them as doctor_/ }),
  );
});

test("a wrong clock, here or in a process, a wrong key and a change of key are found", async () => {
  const { secretKey } = app.settings;
  await app.sql(
    `insert into hookwright.process (id, role, host, pid, version, migration, key_ids, sealing_key_id, clock_offset_ms, seen_at)
     select gen_random_uuid(), 'web', 'far-away', 7, version, migration, key_ids, sealing_key_id, -90000, seen_at from hookwright.process limit 1`,
  );
  const first = await complaints({ HOOKWRIGHT_SECRET_KEY: "n".repeat(32) });
  await app.sql("delete from hookwright.process where host = 'far-away'");
  expect(first).toEqual(
    like({ clock: /^failure: The web on far-away \(pid 7\) is 90 s behind/, key: /^failure: .*doesn't match/ }),
  );

  const now = Date.now.bind(Date);
  vi.spyOn(Date, "now").mockImplementation(() => now() + 10_000);
  expect(await complaints({ HOOKWRIGHT_SECRET_KEY: "n".repeat(32), HOOKWRIGHT_OLD_SECRET_KEYS: secretKey })).toEqual(
    like({ clock: /^warning: This machine is \d+ s ahead.*NTP/, key: /^warning: .*hookwright rekey/ }),
  );

  // The installation's heartbeats share this clock, and mustn't leave its offset to the next test.
  vi.restoreAllMocks();
  const [{ at }] = await app.sql("select now() + interval '1 s' as at");
  const stale = () => app.sql("select from hookwright.process where seen_at < $1 or clock_offset_ms > 2000", at);
  await expect.poll(stale, POLLING).toEqual([]);
});

test.runIf(canPool)("a transaction pooler fails alone without a direct URL, and passes with one", async () => {
  const pooler = await startPooler(app.settings.databaseUrl, { default_pool_size: 1 });
  onTestFinished(pooler.close);
  const found = await Promise.all([
    complaints({ DATABASE_URL: pooler.url }),
    complaints({ DATABASE_URL: pooler.url, DATABASE_DIRECT_URL: app.settings.databaseUrl }),
  ]);
  expect(found).toEqual([like({ pooler: /^failure: .*Set DATABASE_DIRECT_URL/ }), {}]);
});

test("in a container of its own, the doctor reaches web by the internal URL", async () => {
  const closed = `localhost:${await freePort()}`;
  const container = { HOST: "0.0.0.0", HOOKWRIGHT_PUBLIC_URL: `http://${closed}` };
  expect(await complaints({ ...container, HOOKWRIGHT_INTERNAL_URL: app.url })).toEqual(
    like({ "public URL": /^warning: .*only on its machine/ }),
  );
  expect(await complaints({ HOOKWRIGHT_INTERNAL_URL: `http://${closed}` })).toEqual(
    like({ "internal URL": /^failure: .*can't be reached.*HOOKWRIGHT_INTERNAL_URL/ }),
  );
});

test("a public URL that is down, leads elsewhere, has a bad certificate or has none", async () => {
  const health: RequestListener = (_request, response) => void response.end('{"status":"ok"}');
  const lookup = dns.lookup;
  vi.spyOn(dns, "lookup").mockImplementation(((_name, options, done) => lookup("127.0.0.1", options, done)) as never);
  const cases: [string, RegExp][] = [
    [`http://127.0.0.1:${await freePort()}`, /^failure: .*can't be reached/],
    [
      await serve((_request, response) => void response.end("<h1>Welcome</h1>")),
      /^failure: .*not as a healthy Hookwright/,
    ],
    [
      await serve((_request, response) => void response.writeHead(301, { location: app.url }).end()),
      /^failure: .*redirects/,
    ],
    [await serve(health, issueCertificate({ selfSigned: true })), /^failure: .*certificate that isn't trusted/],
    [await serve(health, issueCertificate({ expired: true })), /^failure: .*certificate has expired/],
    [await serve(health, issueCertificate({ daysLeft: 0.1 })), /^warning: .*expires at/],
    [app.url.replace("127.0.0.1", "hooks.example.com"), /^warning: .*in clear/],
  ];
  for (const [url, pattern] of cases) {
    const { status, text } = await checkPublicUrl({ variables: () => ({ HOOKWRIGHT_PUBLIC_URL: url }) });
    expect(`${status}: ${text}`).toMatch(pattern);
  }
});
