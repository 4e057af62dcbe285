import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { pendingSetupLink } from "@/lib/configuration/setup/complete-setup";
import { isDatabaseUnavailable } from "@/lib/foundation/db/unavailable";
import type { ProcessRole } from "@/lib/foundation/log";
import { parseSettings } from "@/lib/foundation/settings/parse-settings";
import { createEmptyDatabase, createTestDatabase, type TestDatabase } from "@/testing/database";
import { startWorker } from "@/worker/start-worker";
import { openCheckedServices } from "./open-services";

function fatal(code: string, message: string): Buffer {
  const fields = Buffer.from(`SFATAL\0C${code}\0M${message}\0\0`);
  return Buffer.concat([Buffer.of(0x45, 0, 0, 0, fields.length + 4), fields]);
}

const DEATHS: Record<string, (socket: Socket) => void> = {
  "is killed": (socket) => socket.resetAndDestroy(),
  "closes its sockets": (socket) => socket.end(),
  "shuts down": (socket) => socket.end(fatal("57P01", "terminating connection due to unexpected postmaster exit")),
};

/** A relay to a database, which goes away for good when it is sent the nth statement that it hasn't died of yet. */
async function mortalDatabase(database: TestDatabase, die: (socket: Socket) => void) {
  const { port } = new URL(database.url);
  const sockets = new Set<Socket>();
  const diedOf = new Set<string>();
  const state = { isDown: false, isMortal: true, cause: "" };
  const relay = createServer({ noDelay: true }, (client) => {
    client.on("error", () => {});
    if (state.isDown) return void client.resetAndDestroy();
    const server = connect({ port: Number(port), host: "127.0.0.1", noDelay: true }).on("error", () => {});
    sockets.add(client);
    client.on("close", () => sockets.delete(client) && server.destroy());
    server.on("data", (bytes) => client.writable && client.write(bytes)).on("close", () => client.end());
    client.on("data", (bytes) => {
      if (state.isDown) return;
      // A password message differs every time, and a statement's values follow its text.
      const step = bytes[0] === 0x70 ? "password" : bytes.toString("latin1").split("\0B\0")[0]!.slice(0, 300);
      if (!state.isMortal || diedOf.has(step) || bytes[0] === 0x58) return void server.write(bytes);
      diedOf.add(step);
      Object.assign(state, { isDown: true, cause: step });
      sockets.forEach(die);
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(async () => {
    relay.close();
    await database.drop();
  });
  const url = database.url.replace(`:${port}/`, `:${(relay.address() as AddressInfo).port}/`);
  return { url, state, sockets, diedOf };
}

test.each([
  ["is killed", createTestDatabase],
  ["closes its sockets", createTestDatabase],
  ["shuts down", createEmptyDatabase],
])("a database that %s at any step of start-up is one to wait for", async (death, create) => {
  const { url, state, sockets, diedOf } = await mortalDatabase(await create(), DEATHS[death]!);
  const settings = {
    ...parseSettings({ HOOKWRIGHT_LOG_LEVEL: "silent" }),
    databaseUrl: url,
    secretKey: "k".repeat(32),
  };
  const fatalErrors: string[] = [];

  async function startAndStop(role: ProcessRole, migrates: boolean) {
    const services = await openCheckedServices(settings, role, migrates);
    try {
      const worker = role === "worker" ? await startWorker(services) : void (await pendingSetupLink(services));
      state.isMortal = false;
      await worker?.stop();
    } finally {
      await services.close();
    }
  }

  for (const role of ["worker", "web"] as const) {
    do {
      Object.assign(state, { isDown: false, isMortal: true });
      await startAndStop(role, role === "worker").catch((error) => {
        if (!isDatabaseUnavailable(error)) fatalErrors.push(`${error.message} at ${JSON.stringify(state.cause)}`);
      });
      await expect.poll(() => sockets.size, { timeout: 10_000, interval: 5 }).toBe(0);
    } while (state.isDown && diedOf.size < 200);
  }
  expect(fatalErrors).toEqual([]);
  expect(diedOf.size).toSatisfy((steps: number) => steps > 20 && steps < 200);
});
