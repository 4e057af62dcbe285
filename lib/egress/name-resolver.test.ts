import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startNameServer, type NameServer } from "@/testing/name-server";
import { createNameResolver } from "./name-resolver";

async function setUp(records: NameServer["records"], files: { hosts?: string; "resolv.conf"?: string } = {}) {
  const dir = mkdtempSync(join(tmpdir(), "hookwright-names-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  const server = await startNameServer(records);
  const resolver = createNameResolver({
    nameServers: [server.address],
    hostsFile: join(dir, "hosts"),
    resolvConfFile: join(dir, "resolv.conf"),
  });
  onTestFinished(async () => {
    resolver.close();
    await server.close();
    rmSync(dir, { recursive: true });
  });
  return { server, resolve: resolver.resolve, asked: () => [...new Set(server.queries)] };
}

test("gives the addresses of both families, or of the only one", async () => {
  const { resolve } = await setUp({ "both.test": ["::1", "127.0.0.1"], "six.test": ["::1"] });
  expect(await resolve("both.test")).toEqual(["127.0.0.1", "::1"]);
  expect(await resolve("six.test")).toEqual(["::1"]);
  await expect(resolve("none.test")).rejects.toMatchObject({ code: "ENOTFOUND" });
});

test("the hosts file and localhost need no name server", async () => {
  const hosts = "# 127.0.0.9 billing\r\n127.0.0.2\tBilling.test billing # ours\r\n::1 billing\r\n";
  const { resolve, asked } = await setUp({}, { hosts });
  expect(await resolve("billing")).toEqual(["127.0.0.2", "::1"]);
  expect(await resolve("billing.test.")).toEqual(["127.0.0.2"]);
  expect(await resolve("localhost")).toEqual(["127.0.0.1", "::1"]);
  expect(await resolve("app.localhost")).toEqual(["127.0.0.1", "::1"]);
  expect(asked()).toEqual([]);
});

test.each([
  ["api.shop", ["api.shop.team.svc.test", "api.shop.svc.test"]],
  ["api.shop.svc.test", ["api.shop.svc.test"]],
  ["api.shop.svc.test.", ["api.shop.svc.test"]],
])("%s follows the search domains and ndots", async (hostname, expected) => {
  const files = { "resolv.conf": "search team.svc.test svc.test\noptions timeout:1 ndots:3\n" };
  const { resolve, asked } = await setUp({ "api.shop.svc.test": ["127.0.0.1"] }, files);
  expect(await resolve(hostname)).toEqual(["127.0.0.1"]);
  expect(asked()).toEqual(expected);
});

test("names that hang hold up no other", async () => {
  const slowNames = Array.from({ length: 32 }, (_, index) => `slow-${index}.test`);
  const { server, resolve } = await setUp({ "quick.test": ["127.0.0.1"] });
  for (const name of slowNames) server.records[name] = "silent";
  const slow = Promise.race(slowNames.map((name) => resolve(name).catch(() => "gave up")));
  expect(await Promise.race([slow, resolve("quick.test")])).toEqual(["127.0.0.1"]);
});

test("requests that start together share one look-up, and later ones see a change", async () => {
  const { server, resolve } = await setUp({ "busy.test": ["127.0.0.1"] });
  await Promise.all(Array.from({ length: 16 }, () => resolve("busy.test")));
  expect(server.queries).toHaveLength(2);
  server.records["busy.test"] = ["127.0.0.2"];
  expect(await resolve("busy.test")).toEqual(["127.0.0.2"]);
});
