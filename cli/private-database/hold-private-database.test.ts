import { execFileSync } from "node:child_process";
import { chmodSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { queryOnce } from "@/testing/database";
import { clusterIn } from "./cluster";
import { holdPrivateDatabase } from "./hold-private-database";
import { runningPostmaster } from "./postmaster";
import { stopServer } from "./server";

const folder = mkdtempSync(join(tmpdir(), "hookwright-private-"));
const dataDir = mkdtempSync(join(folder, "my data "));
const cluster = clusterIn(dataDir);

afterAll(async () => {
  await stopServer(cluster);
  rmSync(folder, { recursive: true });
});

test("those who arrive together share one server, and the last to leave stops it", async () => {
  const [first, second] = await Promise.all([holdPrivateDatabase(dataDir), holdPrivateDatabase(dataDir)]);
  expect(first.url).toBe(second.url);
  await first.release();
  expect(await queryOnce(second.url, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
  await second.release();
  expect(runningPostmaster(cluster)).toBeNull();
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
});

test("the server is durable, on loopback only, and wants its password", async () => {
  const { url, release } = await holdPrivateDatabase(dataDir);
  const names = "'fsync', 'listen_addresses', 'server_encoding', 'synchronous_commit', 'unix_socket_directories'";
  const rows = await queryOnce(url, `SELECT setting FROM pg_settings WHERE name IN (${names}) ORDER BY name`);
  expect(rows.map((row) => row.setting)).toEqual(["on", "127.0.0.1", "UTF8", "on", ""]);
  await expect(queryOnce(url.replace(/:\w+@/, ":wrong@"), "SELECT")).rejects.toThrow(/password authentication failed/);
  await release();
});

test("a lock file whose process number now belongs to another program is cleared", async () => {
  const held = await holdPrivateDatabase(dataDir);
  await held.release();
  writeFileSync(join(cluster.folder, "cluster", "postmaster.pid"), `${process.pid}\n`);
  const again = await holdPrivateDatabase(dataDir);
  expect(await queryOnce(again.url, "SELECT 1 AS one")).toEqual([{ one: 1 }]);
  await again.release();
});

test("a supervised role that starts while the server can't waits for its supervisor", async () => {
  const settings = join(cluster.folder, "cluster", "postgresql.auto.conf");
  writeFileSync(settings, "no_such_setting = 1\n");
  const role = holdPrivateDatabase(dataDir, { supervisedUntil: new AbortController().signal });
  await expect(holdPrivateDatabase(dataDir, { asSupervisor: true })).rejects.toThrow(/no_such_setting/);
  writeFileSync(settings, "");
  const holders = await Promise.all([role, holdPrivateDatabase(dataDir, { asSupervisor: true })]);
  expect(holders[0].url).toBe(holders[1].url);
  for (const { release } of holders) await release();
});

test("a plain copy of the stopped data folder is a working backup", async () => {
  const original = await holdPrivateDatabase(dataDir);
  await queryOnce(original.url, "CREATE TABLE note AS SELECT 'kept' AS text");
  await original.release();
  const copy = join(folder, "copy");
  execFileSync("cp", ["-R", dataDir, copy]);
  chmodSync(join(clusterIn(copy).folder, "cluster"), 0o755);

  const restored = await holdPrivateDatabase(copy);
  expect(await queryOnce(restored.url, "SELECT text FROM note")).toEqual([{ text: "kept" }]);
  await restored.release();
});
