// Runs a built checkout of a release, fills it through its API, and keeps its database and its answers for upgrade.test.ts.
//   node --import=tsx testing/releases/record-release.ts CHECKOUT
// It needs a `pg_dump` that is as new as the PostgreSQL which Hookwright finds.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { hkdfSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { decode, encode } from "next-auth/jwt";
import pg from "pg";
import { holdPrivateDatabase } from "@/cli/private-database/hold-private-database";
import { createApiClient } from "../api-client";
import { createCertificateAuthority } from "../certificates";
import { startMailServer } from "../mail-server";
import { startReceiver } from "../receiver";
import { freePort } from "../running-app";
import { fillRelease, readRelease, until, type RunningRelease } from "./fill-release";
import { PUBLIC_URL } from "./scenario";

const CENTURY_SECONDS = 100 * 365 * 86_400;

const checkout = resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));
const folder = mkdtempSync(join(tmpdir(), "hookwright-release-"));
process.env.NODE_EXTRA_CA_CERTS = createCertificateAuthority(folder).caFile;
const [database, receiver, mail] = [await holdPrivateDatabase(folder), await startReceiver(), await startMailServer()];
const sql = new pg.Client(database.url);
const port = await freePort();
const url = `http://127.0.0.1:${port}`;
const secretKey = `for tests only ${randomBytes(16).toString("hex")}`;
const env = {
  NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
  DATABASE_URL: database.url,
  HOOKWRIGHT_SECRET_KEY: secretKey,
  PORT: String(port),
  HOOKWRIGHT_PUBLIC_URL: PUBLIC_URL,
  HOOKWRIGHT_INTERNAL_URL: url,
  HOOKWRIGHT_ALLOW_CIDRS: "127.0.0.1",
  HOOKWRIGHT_LOG_LEVEL: "error",
  SMTP_URL: mail.url,
  MAIL_FROM: "hooks@example.com",
};
const running = new Set<ChildProcess>();
const command = (args: string[]) => [join(checkout, "cli", "bin.js"), ...args];
const cli = (...args: string[]) =>
  execFileSync(process.execPath, command(args), { cwd: folder, env }).toString().trim();

function launch(role: string) {
  const child = spawn(process.execPath, command([role]), { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"] });
  let output = "";
  child.stdout.on("data", (text) => (output += text));
  running.add(child.once("exit", () => running.delete(child)));
  return { output: () => output, stop: (signal: NodeJS.Signals) => (child.kill(signal), once(child, "exit")) };
}

/** The session's cookie. Its token is issued again with a far end, which is the one time that a load can't move. */
async function signIn(account: { email: string; password: string }): Promise<string> {
  const cookiesOf = ({ headers }: Response) => headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  const csrf = await fetch(`${url}/api/auth/csrf`);
  const signedIn = await fetch(`${url}/api/auth/callback/password`, {
    method: "POST",
    headers: { cookie: cookiesOf(csrf).join("; ") },
    body: new URLSearchParams({ ...account, ...(await csrf.json()) }),
    redirect: "manual",
  });
  const [salt, token] = cookiesOf(signedIn)
    .find((cookie) => cookie.includes("session-token"))!
    .split("=");
  const secret = Buffer.from(hkdfSync("sha256", secretKey, "hookwright", "sessions", 32)).toString("base64url");
  return `${salt}=${await encode({ token: (await decode({ token, secret, salt }))!, secret, salt, maxAge: CENTURY_SECONDS })}`;
}

/** Plain statements that any supported PostgreSQL takes, with nothing for psql and nothing of this machine. */
function dump(): string {
  const options = ["--no-owner", "--rows-per-insert=1000", "--schema=hookwright", "--schema=hookwright_jobs"];
  return execFileSync("pg_dump", [...options, database.url], { env: { ...process.env, PGTZ: "UTC" } })
    .toString()
    .replace(
      /^(--( (Data for )?Name: .*| Dumped .*| PostgreSQL database dump.*)?|\\(un)?restrict .*|SET transaction_timeout .*)\n/gm,
      "",
    )
    .replace(/;\n{3,}/g, ";\n\n")
    .trimStart();
}

try {
  cli("migrate");
  await sql.connect();
  const web = launch("web");
  const release: RunningRelease = {
    url,
    api: createApiClient(url),
    setupToken: await until(() => /setup\?token=([\w-]+)/.exec(web.output())?.[1]),
    receiver,
    sql,
    cli,
    signIn,
    startWorker: () => launch("worker"),
  };
  const known = await fillRelease(release);
  const answers = await readRelease(release, known);
  const recordedAt = new Date().toISOString();
  await web.stop("SIGTERM");

  const target = join(import.meta.dirname, version);
  mkdirSync(target, { recursive: true });
  writeFileSync(join(target, "database.sql"), dump());
  writeFileSync(join(target, "known.json"), `${JSON.stringify({ recordedAt, secretKey, ...known }, null, 2)}\n`);
  writeFileSync(join(target, "answers.jsonl"), answers.map((answer) => `${JSON.stringify(answer)}\n`).join(""));
  console.log(`Recorded ${answers.length} answers and the database in ${target}.`);
} finally {
  for (const child of running) child.kill("SIGKILL");
  await Promise.all([sql.end(), receiver.close(), mail.close()]);
  await database.release();
  rmSync(folder, { recursive: true, force: true });
}
