import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { devNull } from "node:os";
import { expect, onTestFinished, test, vi } from "vitest";
import { issueCertificate } from "@/testing/certificates";
import { startNameServer } from "@/testing/name-server";
import { startReceiver } from "@/testing/receiver";
import { createEgress, type Post } from "./egress";

async function setUp(allowCidrs: string[], names?: string[]) {
  const nameServer = await startNameServer({ "receiver.test": ["127.0.0.1"], "slow.test": "silent" });
  const receiver = await startReceiver(200, issueCertificate({ names }));
  const egress = createEgress({
    allowCidrs,
    nameServers: [nameServer.address],
    hostsFile: devNull,
    resolvConfFile: devNull,
  });
  const connections = vi.fn();
  receiver.server.on("connection", connections);
  onTestFinished(async () => {
    egress.close();
    await Promise.all([receiver.close(), nameServer.close()]);
  });
  const post = (url: string, options: Partial<Post> = {}) =>
    egress.post({ url, headers: {}, body: Buffer.from("{}"), timeoutMs: 10_000, ...options });
  return {
    egress,
    post,
    receiver,
    connections,
    records: nameServer.records,
    at: (host: string) => `https://${host}:${receiver.port}`,
  };
}

test.each(["127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", "receiver.test"])(
  "%s is refused when saving and when sending",
  async (host) => {
    const { egress, post, at, connections } = await setUp([]);
    expect(await egress.destinationProblem(at(host))).toMatch(/HOOKWRIGHT_ALLOW_CIDRS.*hookwright listen/);
    expect(await post(at(host))).toMatchObject({ statusCode: null, error: "blocked_private_address" });
    expect(connections).not.toHaveBeenCalled();
  },
);

test("a name that is allowed when saved and refused when sent is blocked", async () => {
  const { egress, post, at, records, connections } = await setUp(["127.0.0.2/32"]);
  records["receiver.test"] = ["127.0.0.2"];
  expect(await egress.destinationProblem(at("receiver.test"))).toBeNull();
  records["receiver.test"] = ["127.0.0.1"];
  expect(await post(at("receiver.test"))).toMatchObject({ error: "blocked_private_address" });
  expect(connections).not.toHaveBeenCalled();
});

test.each([
  ["goes on to the address that listens", ["127.0.0.0/8", "::1/128"], { statusCode: 200 }],
  ["never turns to a refused address", ["127.0.0.2/32"], { error: "connection_refused" }],
])("with several addresses, it %s", async (_, allowCidrs, expected) => {
  const { post, at, records, receiver } = await setUp(allowCidrs);
  // LaneContext the port for a moment proves that no other program listens there.
  const placeholder = createServer().listen(receiver.port, "127.0.0.2");
  await once(placeholder, "listening");
  await once(placeholder.close(), "close");
  records["receiver.test"] = ["127.0.0.2", "127.0.0.1"];
  expect(await post(at("receiver.test"))).toMatchObject(expected);
});

test("a name with both families is delivered to when only IPv6 listens", async () => {
  const { post, at, records, receiver } = await setUp(["127.0.0.0/8", "::1/128"]);
  await once(receiver.server.close(), "close");
  await once(receiver.server.listen(receiver.port, "::1"), "listening");
  records["receiver.test"] = ["127.0.0.1", "::1"];
  expect(await post(at("receiver.test"))).toMatchObject({ statusCode: 200 });
  expect(await post(at("[::1]"))).toMatchObject({ statusCode: 200 });
});

test.each([
  ["bücher.test", "xn--bcher-kva.test"],
  ["my_app.test", "my_app.test"],
])("%s can be saved and reached", async (typed, name) => {
  const { egress, post, at, records, receiver } = await setUp(["127.0.0.0/8"], [name]);
  records[name] = ["127.0.0.1"];
  expect(await egress.destinationProblem(at(typed))).toBeNull();
  expect(await post(at(typed))).toMatchObject({ statusCode: 200 });
  expect(receiver.requests[0]?.headers.host).toBe(`${name}:${receiver.port}`);
});

test("a name that is unknown or slow can be saved, and fails as dns_failure", async () => {
  const { egress, post, at } = await setUp([]);
  for (const host of ["unknown.test", "slow.test"]) expect(await egress.destinationProblem(at(host))).toBeNull();
  expect(await post(at("unknown.test"))).toMatchObject({
    error: "dns_failure",
    errorDetail: "The host name has no address.",
  });
  expect(await post(at("slow.test"), { timeoutMs: 200 })).toMatchObject({
    error: "dns_failure",
    errorDetail: "The host name wasn't resolved within 0.2 s.",
  });
});

test("plain http is for the test inbox alone", async () => {
  const { egress, post } = await setUp(["127.0.0.0/8"]);
  const inbox = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  onTestFinished(() => void inbox.close());
  await once(inbox, "listening");
  const url = `http://127.0.0.1:${(inbox.address() as AddressInfo).port}/in`;
  expect(await egress.destinationProblem(url)).toContain("hookwright listen");
  expect(await post(url, { toInbox: true })).toMatchObject({ statusCode: 200 });
  expect(await post(url)).toMatchObject({ statusCode: null, error: "blocked_private_address" });
});

test("a socket opened for the test inbox never carries a guarded request", async () => {
  const { post, at, receiver } = await setUp([]);
  expect(await post(at("receiver.test"), { toInbox: true })).toMatchObject({ statusCode: 200 });
  expect(await post(at("receiver.test"))).toMatchObject({ error: "blocked_private_address" });
  expect(receiver.requests).toHaveLength(1);
});

test("a proxy in the environment is ignored", async () => {
  const proxy = await setUp([]);
  vi.stubEnv("HTTPS_PROXY", proxy.receiver.url).stubEnv("NODE_USE_ENV_PROXY", "1").stubEnv("NO_PROXY", "");
  onTestFinished(() => void vi.unstubAllEnvs());
  const { post, at } = await setUp(["127.0.0.0/8"]);
  expect(await post(at("receiver.test"))).toMatchObject({ statusCode: 200 });
  expect(proxy.connections).not.toHaveBeenCalled();
});
