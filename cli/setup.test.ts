import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { cliSetupInput, setUpFromCli } from "@/lib/configuration/setup/setup-from-cli";
import { validate } from "@/lib/foundation/schemas/validate";
import { startInstallation, type InstallationOptions } from "@/testing/installation";
import { createInstallation } from "@/testing/running-app";
import { POLLING } from "@/testing/tenant";

const email = "ada@example.com";
const password = "a long pässword";
const newKey = () => `hw_sk_${randomBytes(32).toString("base64")}`;

async function install(settings: InstallationOptions["settings"] = {}) {
  const app = await startInstallation({ workers: 0, settings });
  onTestFinished(app.stop);
  const command = await createInstallation({
    DATABASE_URL: app.settings.databaseUrl,
    HOOKWRIGHT_SECRET_KEY: app.settings.secretKey,
  });
  onTestFinished(command.remove);
  return {
    ...app,
    folder: command.folder,
    run: (args: string[], env = {}) => command.cli(["setup", "--email", " Ada@Example.com", ...args], env),
    setUp: async (input = {}) => setUpFromCli(app.services, validate(cliSetupInput, { email, ...input })),
    withKey: (key: string) => app.anonymous.with({ authorization: `Bearer ${key}` }),
    signIn: (tried: string) => signIn({ ...app.services, address: "127.0.0.1" }, email, tried),
    audited: async () =>
      (await app.sql("select action from hookwright.audit_entry where target_name <> 'Tests' order by id")).map(
        ({ action }) => action,
      ),
  };
}

test("with an address alone, the command prints one key and one link, and ends the browser's set-up", async () => {
  const app = await install();
  const { code, stdout, stderr } = await app.run([]);
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringMatching(/^hw_sk_\S+\n$/) });
  await app.withKey(stdout.trim()).post("/tenants", { slug: "acme" });
  const inBrowser = { token: app.services.keyring.setupToken, email, password, name: "Eve", tenant: { slug: "eve" } };
  expect((await app.anonymous.request("POST", "/setup", inBrowser)).status).toBe(409);

  expect(await app.setUp()).toEqual({
    needsLink: false,
    notes: [expect.any(String), expect.stringMatching(/no password.*reset-password/), expect.stringMatching(/earlier/)],
  });
  await app.anonymous.post("/password-resets/complete", { token: /token=(\S+)/.exec(stderr)![1], password });
  expect(await app.signIn(password)).toHaveProperty("sessionToken");

  await app.sql("update hookwright.api_key set revoked_at = now()");
  expect(await app.setUp()).toEqual({
    needsLink: false,
    notes: [expect.any(String), expect.stringMatching(/revoked/)],
  });
});

test("a password and a key are taken as files and variables hold them, and a later run only says what differs", async () => {
  const [app, key] = [await install(), newKey()];
  writeFileSync(join(app.folder, "password"), `\uFEFF${password}\r\n`);
  const args = ["--tenant", "acme", "--password-file", "password"];
  expect(await app.run(args, { HOOKWRIGHT_SETUP_KEY: "" })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/KEY is given, but empty/),
  });
  const first = await app.run(args, { HOOKWRIGHT_SETUP_KEY: `${key}\n` });
  expect(first).toEqual({ code: 0, stdout: "", stderr: expect.not.stringMatching(/token=|hw_sk_/) });
  expect((await app.withKey(key).get("/tenants")).data).toMatchObject([{ slug: "acme" }]);
  expect(await app.sql("select role from hookwright.tenant_member")).toEqual([{ role: "OWNER" }]);

  expect((await app.setUp({ password, key, tenant: "acme", name: "ada" })).notes).toHaveLength(2);
  const { notes } = await app.setUp({ password: "another password", key, tenant: "globex", name: "Grace" });
  expect(notes.join(" ")).toMatch(
    /name is ada, not Grace.*password isn't the given one.*no tenant globex.*exists already/,
  );
  await expect(app.setUp({ email: "eve@example.com", key: newKey() })).rejects.toThrow(/operator is ada@example.com/);
  expect(await app.audited()).toEqual(["user.operator_created", "tenant.created", "api_key.created"]);
  expect(await app.signIn(password)).toHaveProperty("sessionToken");

  const next = newKey();
  expect((await app.setUp({ key: next })).notes[1]).toContain(`${key.slice(0, 10)}…) works until it is revoked`);
  const tenantKey = await app.withKey(next).with({ "hookwright-tenant": "acme" }).post("/api-keys", {});
  await expect(app.setUp({ key: tenantKey.key })).rejects.toThrow(/is a tenant's key/);
  await app.sql("update hookwright.api_key set revoked_at = now()");
  await expect(app.setUp({ key })).rejects.toThrow(/was revoked/);
  expect((await app.withKey(key).request("GET", "/tenants")).status).toBe(401);
});

test("runs at once make one operator and one key, and with single sign-on no link", async () => {
  const app = await install({ oidc: { issuer: "https://id.example.test", clientId: "a", clientSecret: "b" } });
  // Users can be read but not made until both runs wait, so that each would find none.
  const blocker = await app.services.pool.connect();
  await blocker.query("begin; lock table hookwright.app_user in share mode");
  const results = Promise.all([app.setUp(), app.setUp()]);
  const waiting = "select from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  await expect.poll(() => app.sql(waiting), POLLING).toHaveLength(2);
  await blocker.query("commit").finally(() => blocker.release());
  expect((await results).filter((result) => result.newKey)).toMatchObject([{ needsLink: false }]);
  expect(await app.audited()).toEqual(["user.operator_created", "api_key.created"]);
});

test.each([
  [{ key: `hw_sk_${randomBytes(15).toString("hex")}` }, /32 to 200/],
  [{ key: randomBytes(24).toString("hex") }, /Expected hw_sk_/],
  [{ key: "hw_sk_this-is-our-very-secret-platform-key" }, /could be guessed/],
  [{ key: "hw_sk_abcdefghijklmnopqrstuvwxyz0123456789" }, /could be guessed/],
  [{ key: `hw_sk_${"Change-me-2024x".repeat(3)}` }, /could be guessed/],
  [{ password: "a long password\nand a second line" }, /one line/],
])("a weak key or an unusable password is refused, case %#", (input, message) => {
  expect(() => validate(cliSetupInput, { email, ...input })).toThrow(message);
});
