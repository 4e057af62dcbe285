import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { checkDatabaseUrl, parseDatabaseUrl } from "./database-url";

const read = (url: string, env = {}) => {
  const target = parseDatabaseUrl(url, env);
  return { ...target, password: target.password(), at: target.hosts.map(({ address }) => address) };
};

test.each<[string, object]>([
  ["postgres://a:p#+?:%2F@db/my%20app", { user: "a", password: "p#+?:/", database: "my app", sslMode: "prefer" }],
  ["postgresql://db", { user: userInfo().username, database: userInfo().username, at: [{ host: "db", port: 5432 }] }],
  ["postgres://a@db/x?user=b&dbname=y&port=6&password=p+q&", { user: "b", database: "y", password: "p+q" }],
  [
    "postgres://[::1]:6,two/x",
    {
      at: [
        { host: "::1", port: 6 },
        { host: "two", port: 5432 },
      ],
    },
  ],
  [
    "postgres:///x?host=one,two&port=6",
    {
      at: [
        { host: "one", port: 6 },
        { host: "two", port: 6 },
      ],
    },
  ],
  ["postgres://db/x?hostaddr=192.0.2.1", { hosts: [{ host: "db", address: { host: "192.0.2.1" } }] }],
  ["postgres://a@/x?host=/run/pg", { at: [{ path: "/run/pg/.s.PGSQL.5432" }] }],
  ["postgres://%2Frun%2FPG:6/x", { at: [{ path: "/run/PG/.s.PGSQL.6" }] }],
  ["postgres:///x", { at: [{ path: expect.stringMatching(/^\/.*5432$/) }] }],
  ["postgres://db/x?ssl=true", { sslMode: "require" }],
  ["postgres://db/x?sslrootcert=system", { sslMode: "verify-full" }],
  [
    "postgres://db/x?connect_timeout=15&keepalives=0&tcp_user_timeout=9",
    { connectTimeoutMs: 15_000, keepAliveIdleMs: null },
  ],
])("%s", (url, meaning) => expect(read(url)).toMatchObject(meaning));

test("PG… variables fill what the URL leaves out", () => {
  const env = { PGHOST: "db", PGPORT: "6", PGUSER: "b", PGPASSWORD: "p", PGSSLMODE: "require" };
  const meaning = { user: "a", password: "p", sslMode: "require", at: [{ host: "db", port: 6 }] };
  expect(read("postgres://a@/x", env)).toMatchObject(meaning);
});

test("a password file counts, unless others can read it", () => {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-pgpass-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, "pgpass");
  writeFileSync(file, "# note\ndb:6:*:a:no\ndb:5432:*:a:y\\:es\n", { mode: 0o600 });
  expect(read(`postgres://a@db/x?passfile=${file}`).password).toBe("y:es");
  chmodSync(file, 0o644);
  expect(read(`postgres://a@db/x?passfile=${file}`).password).toBeUndefined();
});

test.each([
  ["schema=public", /"schema".*Remove it/],
  ["connection_limit=5", /"connection_limit".*Remove it/],
  ["statement_timeout=5000", /options=-c%20statement_timeout%3D/],
  ["ssl=false", /"ssl".*sslmode/],
  ["service=app", /"service".*doesn't support/],
  ["sslmode=no-verify", /require.*not "no-verify"/],
  ["sslmode=verify-ca", /sslrootcert/],
  ["sslmode=require&sslrootcert=system", /verify-full/],
  ["sslrootcert=/absent/ca.pem", /sslrootcert \/absent\/ca.pem.*ENOENT/],
  ["sslcert=/absent/me.pem", /sslcert \/absent\/me.pem.*ENOENT/],
  [`sslrootcert=${import.meta.dirname}/settings.ts`, /isn't a PEM file/],
  ["sslnegotiation=direct", /sslmode=require/],
  ["target_session_attrs=standby", /read-write/],
  ["options=-c a=b", /%3D/],
  ["port=70000", /port/],
  ["connect_timeout=5s", /whole number/],
])("?%s is refused, with the cause", (query, cause) => {
  expect(() => checkDatabaseUrl(`postgres://a@db/x?${query}`)).toThrow(cause);
});

test.each(["hun/ter2", "12/ter2", "hun@ter2", "hun%ter2"])(
  "the password %s is refused, and not repeated",
  (password) => {
    const parse = () => read(`postgres://a:${password}@db/x`);
    expect(parse).toThrow(/percent-encoded/);
    expect(parse).not.toThrow(/ter2/);
  },
);
