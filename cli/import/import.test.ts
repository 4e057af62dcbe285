import { createHmac } from "node:crypto";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test, vi } from "vitest";
import { useInstallation } from "@/testing/installation";
import { createInstallation } from "@/testing/running-app";
import { newReceiver, POLLING } from "@/testing/tenant";

const app = useInstallation();
const inTenant = (name: string) => app.platform.with({ "hookwright-tenant": name });
const remote = () => ["--url", app.url, "--key", app.platform.headers.authorization.replace("Bearer ", "")];
const mac = (algorithm, key, text, encoding) => createHmac(algorithm, key).update(text).digest(encoding);

async function newMachine() {
  const machine = await createInstallation({
    DATABASE_URL: app.settings.databaseUrl,
    HOOKWRIGHT_SECRET_KEY: app.settings.secretKey,
    HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.1",
    HOOKWRIGHT_API_KEY: "",
  });
  onTestFinished(machine.remove);
  const path = (name: string) => join(machine.folder, name);
  return { ...machine, path, write: (name: string, lines: string[]) => writeFileSync(path(name), lines.join("\r\n")) };
}

/** What three customers wrote long ago, and the profile that describes each. */
const HOME_GROWN = [
  {
    tenant: "external:Cus_1",
    secrets: ["hunter2;x", "a second one"],
    accepts({ headers, body }, secret) {
      const [time, ...signatures] = headers["x-acme-signature"].split(",");
      const expected = `v1=${mac("sha1", secret, `${time.slice(2)}.${body}`, "hex")}`;
      return Math.abs(Date.now() / 1000 - time.slice(2)) < 300 && signatures.includes(expected);
    },
    profile: {
      name: "timed",
      body: "data",
      headers: { "X-Acme-Signature": "t={timestamp},{signatures}" },
      signature: {
        algorithm: "hmac-sha1",
        content: "{timestamp}.{body}",
        encoding: "hex",
        key: "text",
        format: "v1={signature}",
        separator: ",",
      },
    },
  },
  {
    tenant: "globex",
    secrets: ["00ff10a7c3d2e1b4", "b4e1d2c3a710ff00"],
    accepts: ({ headers, body }, secret) =>
      JSON.parse(body).event === "order.created" &&
      headers["x-hmac"] === mac("sha512", Buffer.from(secret, "hex"), body, "base64"),
    profile: {
      name: "enveloped",
      body: { event: "{eventType}", payload: "{data}" },
      headers: { "X-Hmac": "{signatures}" },
      signature: { algorithm: "hmac-sha512", content: "{body}", encoding: "base64", key: "hex" },
    },
  },
  {
    tenant: "initech",
    secrets: ["+/8Qp8PS4bQ=", "tOHSw6cQ/wA="],
    accepts({ headers, body, url }, secret) {
      const text = [`https://${headers.host}${url}`, headers["x-sent"], headers["x-nonce"], body].join("|");
      return headers["x-proof"].split(" ").includes(mac("sha256", Buffer.from(secret, "base64"), text, "hex"));
    },
    profile: {
      name: "addressed",
      body: "data",
      headers: { "X-Sent": "{timestampMs}", "X-Nonce": "{nonce}", "X-Proof": "{signatures}" },
      signature: {
        algorithm: "hmac-sha256",
        content: "{url}|{timestampMs}|{nonce}|{body}",
        encoding: "hex",
        key: "base64",
        separator: " ",
      },
    },
  },
];

test("three home-grown receivers, imported from a spreadsheet, verify at once and through a rotation", async () => {
  const { write, cli } = await newMachine();
  const customers = [];
  for (const each of HOME_GROWN) {
    await app.platform.post("/platform/profiles", each.profile);
    const customer = { ...each, secret: each.secrets[0], api: inTenant(each.tenant) };
    const receiver = await newReceiver((request, response) =>
      response.writeHead(each.accepts(request, customer.secret) ? 200 : 401).end(),
    );
    customers.push(Object.assign(customer, { receiver }));
  }
  write("old.csv", [
    "\uFEFFsep=;",
    "Webhooks, as of March;;;;;;;;",
    ";;;;;;;;",
    "Tenant;CODE; URL ;Events;Profile;Secret;Tenant Name;Remarks;",
    ...customers.flatMap(({ tenant, receiver, profile, secret }) => [
      `${tenant};Orders;${receiver.url}/in?token=t0k3n;order.created, invoice.*;${profile.name.toUpperCase()};"${secret}";Müller & Co;Ask Ada;`,
      ";;;;;;;;",
    ]),
  ]);
  expect(await cli(["import", "old.csv"])).toEqual({
    code: 0,
    stdout: "Made 3 webhooks and 3 tenants. 0 existed already. No differences.\n",
    stderr: 'old.csv: These columns aren\'t read: "Remarks".\nChecked 3 of 3 rows\nImported 3 of 3 rows\n',
  });

  async function deliver({ api }) {
    const { id } = (await api.post("/events", { type: "order.created", data: { n: 1 } })).deliveries[0];
    await vi.waitFor(
      async () => expect(await api.get(`/deliveries/${id}`)).toMatchObject({ status: "SUCCESS", attempts: 1 }),
      POLLING,
    );
  }
  await Promise.all(
    customers.map(async (customer) => {
      await deliver(customer);
      expect(customer.receiver.requests).toHaveLength(1);
      await customer.api.post("/webhooks/orders/rotate-secret", { secret: customer.secrets[1] });
      await deliver(customer);
      customer.secret = customer.secrets[1];
      await deliver(customer);
    }),
  );

  const again = await cli(["import", "old.csv", ...remote()]);
  expect(again.code).toBe(3);
  expect(again.stdout).toContain("old.csv, line 7 (row 6): globex Orders: It differs in secret.\n");
});

test("it names every bad line, and changes nothing", async () => {
  const { write, cli, path } = await newMachine();
  const tenant = await app.platform.post("/tenants", { slug: "known", externalId: "K1" });
  write("bad.csv", [
    "tenant,code,url,events,profile,secret,description,tenantName",
    'fresh,a,https://127.0.0.1/a,*,partner,,"two\r\nlines",Fresh',
    "fresh,A,https://127.0.0.1/b,*,partner,,,Other",
    "Fresh,b,http://127.0.0.1/t0k3n,a..b,github,,,",
    "known,c,https://127.0.0.1/c,*,github,1.23457E+15,,",
    "external:K1,c,https://127.0.0.1/c,a.b,c.d,github,s3cr3t-s3cr3t,,Known",
    `${tenant.id},C,https://127.0.0.1/c,*,nameless,s3cr3t-s3cr3t,,`,
    'known,d,https://127.0.0.1/d,*,github,s3cr3t"s3cr3t,,',
  ]);
  const { code, stdout, stderr } = await cli(["import", "bad.csv", ...remote()]);
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr.split("\n").slice(1, -1)).toEqual(
    [
      "line 4 (row 3): code: The same tenant and code as line 2.",
      "line 4 (row 3): tenantName: Differs from line 2,",
      "line 5 (row 4): url: Use an https:// URL.",
      "line 5 (row 4): events, item 1: Use a type",
      "line 5 (row 4): tenant: A slug has no capital letters",
      "line 5 (row 4): secret: The github profile signs.",
      "line 6 (row 5): secret: A spreadsheet took this for a number",
      "line 7 (row 6): It has a value under no heading.",
      "line 8 (row 7): profile: No profile has this name.",
      "line 8 (row 7): code: The same tenant and code as line 6 (row 5).",
      "line 9 (row 8): A quote is out of place",
      "6 bad lines, so nothing was changed.",
    ].map((line) => expect.stringContaining(line)),
  );
  expect(stderr).not.toMatch(/s3cr3t|t0k3n/);
  expect((await app.platform.get("/tenants?slug=fresh")).data).toEqual([]);
  expect(existsSync(path("bad.csv.secrets.jsonl"))).toBe(false);
});

test("generated secrets survive an interruption and two runs at once, and an export imports with no difference", async () => {
  const { write, cli, launch, path } = await newMachine();
  const receiver = await newReceiver();
  const descriptions = ["=1+1", "'=1+1", 'a;=b,"c"\r\nd', "\u{1F600}"];
  const rows = Array.from({ length: 260 }, (_, n) => ({
    tenant: n === 259 ? "last" : `external:${n % 20}`,
    code: `-hook${n}`,
    url: `${receiver.url}/${n}`,
    events: [`type.${n}`],
    profile: ["callback", "automation", "v1a"][n] ?? "standard",
    description: descriptions[n % 4],
  }));
  const args = ["import", "new.jsonl", "--generate-secrets", ...remote()];
  const count = async () => (await app.sql("select from hookwright.tenant_webhook where code like '-hook%'")).length;

  write(
    "new.jsonl",
    rows.map((row) => JSON.stringify(row)),
  );
  await app.platform.post("/tenants", { slug: "last" });
  expect((await cli([...args, "--dry-run"])).stdout).toContain("it would make 260 webhooks and 20 tenants");
  expect([await count(), existsSync(path("new.jsonl.secrets.jsonl"))]).toEqual([0, false]);

  // The last row's tenant is locked, so the second batch waits while the command is ended.
  const holder = await app.services.pool.connect();
  await holder.query("begin; select from hookwright.tenant where slug = 'last' for update");
  const first = launch(["import", "new.jsonl", "--generate-secrets"]);
  await first.printed(/Imported 250/);
  first.child.kill("SIGKILL");
  await first.finished;
  await holder.query("rollback").finally(() => holder.release());
  expect(await count()).toBe(250);

  const runs = await Promise.all([cli(args), cli(args)]);
  expect([...runs.map(({ code }) => code), await count()]).toEqual([0, 0, 260]);
  expect(runs[0].stdout).toContain((await inTenant("external:2").get("/webhooks/-hook2")).publicKey);
  expect(statSync(path("new.jsonl.secrets.jsonl")).mode & 0o777).toBe(0o600);
  const saved = readFileSync(path("new.jsonl.secrets.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(saved).toHaveLength(259);
  const printed = JSON.stringify([first.output(), runs]);
  expect(saved.filter(({ secret }) => printed.includes(secret))).toEqual([]);

  const secretOf = (n: number) => saved.find(({ code }) => code === `-hook${n}`).secret;
  for (const [index, n] of [0, 1, 255].entries()) {
    await inTenant(rows[n].tenant).post("/events", { type: `type.${n}`, data: {} });
    await receiver.waitFor(index + 1);
  }
  const [callback, automation, standard] = receiver.requests;
  const [time, signature] = callback.headers["hookwright-signature"].split(",");
  expect(signature).toBe(`v1=${mac("sha256", secretOf(0), `${time.slice(2)}.${callback.body}`, "hex")}`);
  expect(automation.headers["x-hookwright-signature"]).toBe(`sha256=${mac("sha256", secretOf(1), "{}", "hex")}`);
  new Webhook(secretOf(255)).verify(standard.body, standard.headers);

  const [exported] = await Promise.all([cli(["export", ...remote()]), cli(["export", "--output", "all.csv"])]);
  expect(exported.stderr).toContain("URLs may be credentials");
  expect(readFileSync(path("all.csv"), "utf8")).toBe(exported.stdout);
  expect(exported.stdout).toContain(`\r\nexternal:0,'-hook0,${receiver.url}/0,type.0,callback,,ENABLED,'=1+1,0\r\n`);
  expect(await cli(["import", "all.csv", ...remote()])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Made 0 webhooks and 0 tenants. 26\d existed already. No differences/),
  });
});
