import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { queryOnce } from "@/testing/database";
import { createInstallation, freePort, type Installation } from "@/testing/running-app";

const SOON = { timeout: 60_000, interval: 100 };

let app: Installation;
let running: Awaited<ReturnType<Installation["start"]>>;
let key: string;

/** The processes directly under `parent`, by id. */
function childrenOf(parent: number, named = /./) {
  return execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((line) => /(\d+)\s+(\d+) (.*)/.exec(line) ?? [])
    .filter(([, , ppid, args]) => Number(ppid) === parent && named.test(args!) && !args!.includes("<defunct>"))
    .map(([, pid]) => Number(pid));
}

const rolePids = (role: string) => childrenOf(running.child.pid!, new RegExp(` ${role} --supervised`));
const headers = () => ({ Authorization: `Bearer ${key}`, "Content-Type": "application/json" });
const tenantSlugs = () =>
  fetch(`${app.url}/api/v1/tenants`, { headers: headers() })
    .then(async (response) => (await response.json()).data.map((tenant: { slug: string }) => tenant.slug))
    .catch(() => null);

/** Leaves a request in flight. The function that it gives sends the body, and answers with the status. */
async function beginRequest() {
  const slow = request(`${app.url}/api/v1/tenants`, {
    method: "POST",
    headers: { ...headers(), Expect: "100-continue" },
  });
  await once(slow, "continue");
  return async (slug: string) => (await once(slow.end(JSON.stringify({ slug })), "response"))[0].resume().statusCode;
}

beforeAll(async () => {
  app = await createInstallation({ HOOKWRIGHT_WEB_PROCESSES: "1", HOOKWRIGHT_WORKER_PROCESSES: "1" });
  running = await app.start({ HOOKWRIGHT_WEB_PROCESSES: "2", HOOKWRIGHT_WORKER_PROCESSES: "2" });
});
afterAll(() => app.remove());

test("the first start makes a private key and ends with one set-up link, which opens", async () => {
  expect([rolePids("web").length, rolePids("worker").length]).toEqual([2, 2]);
  expect(running.output().split(running.setupLink)).toHaveLength(2);
  expect(statSync(join(app.dataDir, "secret-key")).mode & 0o777).toBe(0o600);
  expect(running.output().trim().split("\n").at(-1)!.trim()).toBe(running.setupLink);
  expect(running.output()).not.toContain(readFileSync(join(app.dataDir, "secret-key"), "utf8").trim());
  expect((await fetch(running.setupLink)).status).toBe(200);
  expect((await fetch(`${app.url}/api/v1/health`)).status).toBe(200);
});

test("a key made meanwhile is printed alone, and works", async () => {
  const { stdout, code } = await app.cli(["key", "create", "--platform"]);
  expect({ stdout, code }).toEqual({ stdout: expect.stringMatching(/^hw_sk_\S+\n$/), code: 0 });
  key = stdout.trim();
  const body = JSON.stringify({ slug: "acme", name: "Acme" });
  expect((await fetch(`${app.url}/api/v1/tenants`, { method: "POST", headers: headers(), body })).status).toBe(201);
});

test("a client that offers to upgrade to HTTP/2 is answered", async () => {
  const offer = request(`${app.url}/api/v1/health`, { headers: { Connection: "Upgrade", Upgrade: "h2c" } }).end();
  const [response] = await once(offer, "response");
  expect(response.resume().statusCode).toBe(200);
});

test("a second start on the same data folder says so, and disturbs nothing", async () => {
  const second = await app.cli(["start"], { PORT: String(await freePort()) });
  expect(second).toMatchObject({ code: 1, stderr: expect.stringContaining(`already running on ${app.dataDir}`) });
  expect(await tenantSlugs()).toEqual(["acme"]);
});

test.each(["web", "worker"])("a dead %s is replaced, and its sibling goes on", async (role) => {
  const [dead, sibling] = rolePids(role) as [number, number];
  const connected = `SELECT FROM pg_stat_activity WHERE application_name = 'hookwright-${role}'
    AND backend_start > '${new Date().toISOString()}'`;
  process.kill(dead, "SIGKILL");
  await expect.poll(() => rolePids(role).filter((pid) => pid !== dead), SOON).toHaveLength(2);
  expect(rolePids(role)).toContain(sibling);
  await expect.poll(() => queryOnce(app.databaseUrl(), connected), SOON).not.toEqual([]);
  await expect.poll(tenantSlugs, SOON).toEqual(["acme"]);
});

test("a dead PostgreSQL is started again, under the same web and worker", async () => {
  const roles = [rolePids("web"), rolePids("worker")];
  const dead = app.postmaster()!.pid;
  process.kill(dead, "SIGKILL");
  await expect.poll(() => (app.postmaster()?.ready ? app.postmaster()?.pid : dead), SOON).not.toBe(dead);
  await expect.poll(tenantSlugs, SOON).toEqual(["acme"]);
  expect([rolePids("web"), rolePids("worker")]).toEqual(roles);
});

test("SIGTERM lets a request in flight finish, then stops everything", async () => {
  const finish = await beginRequest();
  running.child.kill("SIGTERM");
  await expect.poll(tenantSlugs, SOON).toBeNull();
  expect(await finish("late")).toBe(201);
  expect((await running.finished).code).toBe(0);
  expect(app.postmaster()).toBeNull();
});

test("a command works while it is stopped, and leaves it stopped", async () => {
  expect((await app.cli(["key", "create", "--tenant", "acme"])).stdout).toMatch(/^hw_sk_\S+\n$/);
  expect(app.postmaster()).toBeNull();
});

test("another secret key is refused, once and without a stack", async () => {
  const { code, stderr } = await app.cli(["start"], { HOOKWRIGHT_SECRET_KEY: "another".repeat(5) });
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: expect.stringMatching(/^The secret key doesn't match.*HOOKWRIGHT_SECRET_KEY.*secret-key.*\n$/),
  });
  expect(app.postmaster()).toBeNull();
});

test("data survives a restart, and kill -9 of everything", async () => {
  running = await app.start();
  expect(await tenantSlugs()).toEqual(["late", "acme"]);
  const postmaster = app.postmaster()!.pid;
  const backends = childrenOf(postmaster);
  for (const pid of [-running.child.pid!, postmaster, ...backends]) {
    try {
      process.kill(pid, "SIGKILL");
    } catch {
      // It has already followed the others.
    }
  }
  await running.finished;
  running = await app.start();
  expect(await tenantSlugs()).toEqual(["late", "acme"]);
});

test("when the supervisor alone is killed, the rest finish their requests and stop by themselves", async () => {
  const finish = await beginRequest();
  running.child.kill("SIGKILL");
  await expect.poll(tenantSlugs, SOON).toBeNull();
  expect(await finish("orphan")).toBe(201);
  await running.finished;
  expect(app.postmaster()).toBeNull();
});

test("Ctrl-C, which reaches every process at once, stops cleanly", async () => {
  running = await app.start();
  process.kill(-running.child.pid!, "SIGINT");
  expect(await running.finished).toMatchObject({ code: 0, stderr: "" });
  expect(app.postmaster()).toBeNull();
});
