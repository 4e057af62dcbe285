import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { parseSettings } from "./parse-settings";
import { readEnvFile } from "./read-env-file";

const KEY = "k".repeat(32);

test("the defaults are private to this machine", () => {
  expect(parseSettings({})).toMatchObject({
    databaseUrl: null,
    secretKey: null,
    host: "127.0.0.1",
    port: 3000,
    publicUrl: "http://localhost:3000",
    metricsPort: null,
    allowCidrs: [],
    trustedProxies: [],
    retentionDays: 30,
    smtpUrl: null,
    logLevel: "info",
  });
});

test("values are trimmed, and an empty one is unset", () => {
  const settings = parseSettings({ PORT: " 8080\r", DATABASE_URL: " ", HOOKWRIGHT_LOG_LEVEL: "WARN", HOST: "" });
  expect(settings).toMatchObject({ port: 8080, databaseUrl: null, logLevel: "warn", host: "127.0.0.1" });
});

test.each([
  [{}, "http://127.0.0.1:3000"],
  [{ HOST: "0.0.0.0" }, "http://127.0.0.1:3000"],
  [{ HOST: "[::1]" }, "http://[::1]:3000"],
  [{ HOST: "10.1.2.3", PORT: "80" }, "http://10.1.2.3"],
  [{ HOOKWRIGHT_PUBLIC_URL: "http://localhost:3000/" }, "http://127.0.0.1:3000"],
  [{ HOOKWRIGHT_PUBLIC_URL: "HTTPS://Hooks.Example.com/" }, "https://hooks.example.com"],
  [
    { HOOKWRIGHT_PUBLIC_URL: "https://hooks.example.com", HOOKWRIGHT_INTERNAL_URL: "http://web:3000/" },
    "http://web:3000",
  ],
])("with %o, workers reach web at %s", (variables, internalUrl) => {
  expect(parseSettings(variables).internalUrl).toBe(internalUrl);
});

test("ranges are normalised", () => {
  const { allowCidrs } = parseSettings({ HOOKWRIGHT_ALLOW_CIDRS: "10.1.2.3/8, 127.0.0.1 ,FD00:0::1/8,::1," });
  expect(allowCidrs).toEqual(["10.0.0.0/8", "127.0.0.1/32", "fd00::/8", "::1/128"]);
});

test("the addresses for allow-lists are spelt once, and as a firewall takes them", () => {
  const given = "203.0.113.7/32, 203.0.113.7\n198.51.100.9/29 2001:DB8:0::1,2001:db8::/32";
  expect(parseSettings({ HOOKWRIGHT_EGRESS_ADDRESSES: given }).egressAddresses).toEqual([
    "203.0.113.7",
    "198.51.100.8/29",
    "2001:db8::1",
    "2001:db8::/32",
  ]);
});

test("the portal's origins are spelt as a browser spells them", () => {
  const { portalOrigins } = parseSettings({
    HOOKWRIGHT_PORTAL_ORIGINS: "HTTPS://App.Example.com:443/, http://bücher.test:81",
  });
  expect(portalOrigins).toEqual(["https://app.example.com", "http://xn--bcher-kva.test:81"]);
});

test("single sign-on takes all three of its settings, and its issuer as it may be pasted", () => {
  const client = { HOOKWRIGHT_OIDC_CLIENT_ID: "id", HOOKWRIGHT_OIDC_CLIENT_SECRET: "s", HOOKWRIGHT_PASSWORDS: " Off" };
  for (const end of ["", "/", "/.well-known/openid-configuration", "//.well-known/openid-configuration/\n"]) {
    expect(parseSettings({ ...client, HOOKWRIGHT_OIDC_ISSUER: `HTTPS://Login.test/Staff${end}` })).toMatchObject({
      oidc: { issuer: "https://login.test/Staff", clientId: "id", clientSecret: "s" },
      passwords: false,
    });
  }
  expect(() => parseSettings(client)).toThrow("HOOKWRIGHT_OIDC_ISSUER is required with HOOKWRIGHT_OIDC_CLIENT_ID");
});

test("~ in the data folder is the home folder", () => {
  expect(parseSettings({ HOOKWRIGHT_DATA_DIR: "~/hooks" }).dataDir).toBe(join(homedir(), "hooks"));
});

test.each(["postgresql://app:pw@db.example.com/app?sslmode=verify-full", "postgres://app@/app?host=/run/postgresql"])(
  "%s is a database URL",
  (url) => expect(parseSettings({ DATABASE_URL: url, HOOKWRIGHT_SECRET_KEY: KEY }).databaseUrl).toBe(url),
);

test.each([
  ["PORT", "0"],
  ["PORT", "65536"],
  ["PORT", "1e3"],
  ["HOST", "localhost:3000"],
  ["DATABASE_URL", "mysql://localhost/app"],
  ["DATABASE_URL", "postgres://db/app?sslmode=strict"],
  ["HOOKWRIGHT_SECRET_KEY", "k".repeat(31)],
  ["HOOKWRIGHT_DATA_DIR", "/srv/app/node_modules/data"],
  ["HOOKWRIGHT_PUBLIC_URL", "hooks.example.com"],
  ["HOOKWRIGHT_PUBLIC_URL", "https://example.com/hooks"],
  ["HOOKWRIGHT_ALLOW_CIDRS", "10.0.0.0/33"],
  ["HOOKWRIGHT_ALLOW_CIDRS", "10.1/16"],
  ["HOOKWRIGHT_EGRESS_PROXY", "socks5://proxy.test:1080"],
  ["HOOKWRIGHT_EGRESS_PROXY", "proxy.test:3128"],
  ["HOOKWRIGHT_EGRESS_PROXY", "http://user:12/34@proxy.test"],
  ["HOOKWRIGHT_EGRESS_ADDRESSES", "hooks.example.com"],
  ["HOOKWRIGHT_TRUSTED_PROXIES", "010.0.0.1"],
  ["HOOKWRIGHT_PORTAL_ORIGINS", "https://*.example.com"],
  ["HOOKWRIGHT_PORTAL_ORIGINS", "https://a.example.com;sandbox"],
  ["HOOKWRIGHT_PORTAL_ORIGINS", "app.example.com"],
  ["HOOKWRIGHT_RETENTION_DAYS", "30d"],
  ["HOOKWRIGHT_LOG_LEVEL", "loud"],
  ["HOOKWRIGHT_OIDC_ISSUER", "http://127.0.0.1.login.test"],
  ["HOOKWRIGHT_OIDC_ISSUER", "https://login.test/authorize?client_id=a"],
  ["HOOKWRIGHT_PASSWORDS", "never"],
  ["HOOKWRIGHT_PASSWORDS", "off"],
  ["MAIL_FROM", "Hookwright"],
])("%s=%s is refused by name", (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(`\n  ${name} must`);
});

test("every bad setting is named at once, and no password is repeated", () => {
  const parse = () =>
    parseSettings({
      PORT: "x",
      DATABASE_URL: "postgres://a:hun/ter2@db/x",
      SMTP_URL: "smtp://mail.test",
      HOOKWRIGHT_EGRESS_PROXY: "http://a:hun#ter2@proxy.test",
    });
  expect(parse).toThrow(/DATABASE_URL must.*PORT must.*HOOKWRIGHT_SECRET_KEY is required.*MAIL_FROM is required/s);
  expect(parse).not.toThrow(/ter2/);
});

describe(".env", () => {
  const folder = mkdtempSync(join(tmpdir(), "hookwright-env-"));
  const file = join(folder, ".env");
  afterAll(() => rmSync(folder, { recursive: true }));

  test.each(["HOOKWRIGHT_PASSWORDS: off", "export HOOKWRIGHT_PASSWORD=off", "hookwright_passwords = off"])(
    "is refused for the line %s, which would leave passwords on",
    (line) => {
      const file = join(folder, "mistyped");
      writeFileSync(file, `# HOOKWRIGHT_PASSWORD\nHOOKWRIGHT_API_KEY=x\nport=1\n`);
      expect(readEnvFile(file)).toEqual({ HOOKWRIGHT_API_KEY: "x", port: "1" });
      writeFileSync(file, `PORT=1\r\n${line}\r\n`);
      expect(() => readEnvFile(file)).toThrow("Write it as HOOKWRIGHT_PASSWORDS=VALUE.");
    },
  );

  test("may be absent", () => expect(readEnvFile(join(folder, "absent"))).toEqual({}));

  test("may have a byte-order mark, CRLF, quotes and comments", () => {
    writeFileSync(
      file,
      '\uFEFFPORT=8080\r\n# mail\r\nexport MAIL_FROM="Zoë <z@example.com>"\r\nHOST = ::1 # local\r\n',
    );
    expect(parseSettings(readEnvFile(file))).toMatchObject({
      port: 8080,
      mailFrom: "Zoë <z@example.com>",
      host: "::1",
    });
  });

  test("may end its lines with CR alone", () => {
    writeFileSync(file, "# web\rPORT=8080\rHOST=::1\r");
    expect(readEnvFile(file)).toEqual({ PORT: "8080", HOST: "::1" });
  });

  test("is refused in UTF-16, rather than ignored", () => {
    writeFileSync(file, "\uFEFFPORT=8080\r\n", "utf16le");
    expect(() => readEnvFile(file)).toThrow(/UTF-8/);
  });
});
