import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { createApiClient } from "@/testing/api-client";
import { useInstallation } from "@/testing/installation";
import { createInstallation, freePort } from "@/testing/running-app";
import { startSample } from "@/testing/sample-receiver";
import { newTenant, POLLING } from "@/testing/tenant";
import { verifiers } from "@/testing/verifiers";

const app = useInstallation();

async function newMachine() {
  const machine = await createInstallation({ HOOKWRIGHT_API_KEY: "" });
  onTestFinished(machine.remove);
  return machine;
}

test("on the installation's machine it needs only --forward, and outlasts a restart of either side", async () => {
  const machine = await newMachine();
  const first = await machine.start();
  const { stdout: key } = await machine.cli(["key", "create", "--platform"]);
  const api = createApiClient(machine.url, { authorization: `Bearer ${key.trim()}`, "hookwright-tenant": "acme" });
  await api.post("/tenants", { slug: "acme" });
  const publish = async () => (await api.post("/events", { type: "order.created", data: "é" })).id;

  const PORT = String(await freePort());
  const listening = machine.launch(["listen", "--forward", `localhost:${PORT}/in`]);
  await listening.printed(/Relaying/);
  const WEBHOOK_SECRET = /WEBHOOK_SECRET=(\S+)/.exec(listening.output())![1];
  const [webhook] = (await api.get("/webhooks")).data;
  await api.patch(`/webhooks/${webhook.id}`, { ordered: true });
  const ids = [await publish()];
  await listening.printed(/Nothing is listening at/);
  const [sample] = (await api.get(`/webhooks/${webhook.id}/samples`)).data;
  const receiver = await startSample(sample, { WEBHOOK_SECRET, PORT });
  await listening.printed(new RegExp(`order.created ${ids[0]} +-> 200`));

  first.child.kill("SIGTERM");
  await first.finished;
  await listening.printed(/Hookwright .* Still trying/);
  await machine.start();
  ids.push(await publish(), await publish());
  await vi.waitFor(() => expect(receiver.ids("saved")).toEqual(ids), POLLING);

  expect((await api.get("/api-keys")).data).toMatchObject([{ name: "hookwright listen" }]);
  listening.child.kill("SIGINT");
  expect((await listening.finished).code).toBe(0);
  expect((await api.get("/api-keys")).data.filter(({ revokedAt }) => !revokedAt)).toEqual([]);
});

test("it relays only new requests, in order, with their bytes and every signature", async () => {
  const { api, apiKey, publish, deliveryWhen } = await newTenant(app);
  await api.post("/webhooks", { inbox: true, code: "other", events: ["none"] });
  await api.post("/webhooks", { inbox: true, code: "mine", profile: "automation", ordered: true });
  const { secret } = await api.post("/automation-secret/rotate");
  await deliveryWhen(await publish(), { status: "SUCCESS" });

  const received = [];
  const local = createServer(async (request, response) => {
    received.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    if (received.length === 2) response.destroy();
    else response.writeHead(422).end();
  });
  await once(local.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void local.close());

  const machine = await newMachine();
  const forward = `http://127.0.0.1:${local.address().port}/in?a=1`;
  const args = ["listen", "--forward", forward, "--url", `${app.url}/`, "--webhook", " Mine "];
  const listening = machine.launch(args, { HOOKWRIGHT_API_KEY: `${apiKey.key}\n` });
  await listening.printed(/Relaying mine/);
  const bodies = [1, 2, 3].map((n) => `{ "n":${n}.0,\n"é":"\\u00e9" }`);
  for (const data of bodies) await api.post("/events", `{"type":"a.b","data":${data}}`);

  await listening.printed(/-> 422\n.*-> no answer \(ECONNRESET\).*\n.*-> 422/);
  expect(received.map(({ url, body }) => [url, body.toString()])).toEqual(bodies.map((body) => ["/in?a=1", body]));
  for (const request of received) verifiers.automation(request, secret, "Hookwright");
  expect(existsSync(machine.dataDir)).toBe(false);

  await api.delete(`/api-keys/${apiKey.id}`);
  expect(await listening.finished).toMatchObject({ code: 1, stderr: expect.stringContaining("was revoked") });
});

test("what it can't do, it explains", async () => {
  const { api, apiKey, slug, addWebhook } = await newTenant(app);
  await addWebhook({ code: "live" });
  for (const code of ["one", "two"]) await api.post("/webhooks", { inbox: true, code });
  const machine = await newMachine();
  const forward = ["listen", "--forward", String(await freePort())];
  const remote = [...forward, "--url", app.url];
  const keyed = [...remote, "--key", apiKey.key];

  for (const [args, message] of [
    [["listen", "--forward", "ftp://localhost"], /--forward must be/],
    [forward, /can't be reached at .* Start it, or give its address with --url/],
    [remote, /Set HOOKWRIGHT_API_KEY/],
    [keyed, /several test inboxes.*--webhook: two, one/],
    [[...keyed, "--webhook", "live"], /live sends to a URL/],
    [[...keyed, "--webhook", "three"], /No webhook has the id or code "three"/],
    [[...keyed, "--tenant", "nobody"], /No tenant has the slug "nobody"/],
    [[...keyed, "--tenant", slug.toUpperCase()], /A slug has no capital letters/],
  ]) {
    const { code, stderr } = await machine.cli(args);
    expect([code, stderr]).toEqual([1, expect.stringMatching(message)]);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
});
