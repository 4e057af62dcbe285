import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { join } from "node:path";
import { SETTING_NAMES } from "@/lib/foundation/settings/parse-settings";
import { freePort } from "@/testing/running-app";

const START_DEADLINE_MS = 300_000;

async function get(url: string): Promise<Response> {
  const response = await fetch(url);
  assert.equal(response.status, 200, url);
  return response;
}

/** Signing in is what makes the console load a package of its own, for the password's hash. */
async function checkConsole(url: string, token: string): Promise<void> {
  const page = await (await get(`${url}/sign-in`)).text();
  const assets = page.match(/(?<=(?:src|href)=")\/(?:_next\/static\/|icon\.svg)[^"]*/g) ?? [];
  assert(assets.length > 0, "The page names no script.");
  for (const asset of assets) await get(url + asset);

  const account = { email: "ada@example.com", password: randomUUID() };
  const body = JSON.stringify({ ...account, token, name: "Ada", tenant: { slug: "acme" } });
  assert((await fetch(`${url}/api/v1/setup`, { method: "POST", body })).ok, "Set-up failed.");
  const csrf = await get(`${url}/api/auth/csrf`);
  const signedIn = await fetch(`${url}/api/auth/callback/password`, {
    method: "POST",
    headers: { cookie: csrf.headers.getSetCookie().join("; ") },
    body: new URLSearchParams({ ...account, ...((await csrf.json()) as object) }),
    redirect: "manual",
  });
  assert.match(signedIn.headers.getSetCookie().join(), /session-token=/, "Signing in failed.");
  await get(`${url}/t/acme/webhooks`);
}

/** Starts the command that is installed in `project`, uses its console, runs the program in `consumer`, and stops it. */
export async function checkRunning(project: string, consumer: string, settings: Record<string, string>): Promise<void> {
  const port = await freePort();
  const url = `http://localhost:${port}`;
  const unset = Object.fromEntries(SETTING_NAMES.map((name) => [name, undefined]));
  const options = { cwd: project, env: { ...process.env, ...unset, ...settings, PORT: String(port) } };
  const command = join(project, "node_modules", ".bin", "hookwright");
  const server = spawn(command, ["start"], { ...options, stdio: ["ignore", "pipe", 2], timeout: START_DEADLINE_MS });
  const closed = once(server, "close");
  try {
    const token = await new Promise<string>((resolve, reject) => {
      let output = "";
      server.stdout?.on("data", (chunk: Buffer) => {
        const token = /\/setup\?token=(\S+)\n/.exec((output += chunk.toString()))?.[1];
        if (token) resolve(token);
      });
      closed.then(() => reject(new Error(`hookwright ended before it was ready:\n${output}`)), reject);
    });
    await checkConsole(url, token);
    const key = execFileSync(command, ["key", "create", "--tenant", "acme"], options).toString();
    const script = "await (await import('./consumer.mjs')).deliverEvent(...process.argv.slice(1))";
    execFileSync("node", ["--input-type=module", "--eval", script, url, key], { ...options, cwd: consumer });
  } finally {
    server.kill("SIGTERM");
    await closed;
  }
  assert.equal(server.exitCode, 0, "hookwright didn't stop cleanly.");
}
