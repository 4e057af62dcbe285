import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Server } from "node:net";
import { devNull } from "node:os";
import { pipeline } from "node:stream";
import { createServer as createTlsServer } from "node:tls";
import { afterAll, beforeAll, expect, onTestFinished, test as anyTest } from "vitest";
import { issueCertificate } from "@/testing/certificates";
import { startNameServer } from "@/testing/name-server";
import { canProxy, startProxy } from "@/testing/proxy";
import { newReceiver } from "@/testing/tenant";
import { createEgress, type Post } from "./egress";
import { tlsSettings } from "./tls-settings";

const test = anyTest.runIf(canProxy);

let proxy: Awaited<ReturnType<typeof startProxy>>;
beforeAll(async () => void (proxy = await startProxy("BasicAuth hooks marked-pw")));
afterAll(() => proxy.close());

async function setUp(
  proxyUrl = `http://hooks:marked%2Dpw@127.0.0.1:${proxy.port}`,
  allowCidrs = ["127.0.0.1/32", "::1/128"],
) {
  const { address, records, close } = await startNameServer({
    "receiver.test": ["127.0.0.1"],
    "other.test": ["127.0.0.1"],
  });
  const egress = createEgress({
    allowCidrs,
    proxyUrl,
    nameServers: [address],
    hostsFile: devNull,
    resolvConfFile: devNull,
  });
  onTestFinished(() => (egress.close(), close()));
  const post = (url: string, options: Partial<Post> = {}) =>
    egress.post({ url, headers: {}, body: Buffer.from("{}"), timeoutMs: 10_000, ...options });
  return { egress, post, records };
}

async function portOf(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

const tunnelsTo = (port: number) => proxy.tunnels().filter((target) => target.endsWith(`:${port}`));

test("the proxy is given the vetted address, the receiver its name, and the tunnel is kept", async () => {
  const { egress, post } = await setUp();
  const receiver = await newReceiver(
    ({ url }, response) =>
      response.end(url === "/token" ? '{"access_token":"t"}' : response.socket.servername + "x".repeat(40_000)),
    { ...issueCertificate(), requestCert: true },
  );
  const host = `receiver.test:${receiver.port}`;
  const { cert: certificate, key: privateKey } = issueCertificate({ subject: "us" });
  const tls = tlsSettings({ certificate, privateKey }, null);
  for (let turn = 0; turn < 2; turn++) {
    expect(String((await post(`https://${host}/in`, { tls })).body)).toBe(`receiver.test${"x".repeat(40_000)}`);
  }
  expect(receiver.requests[1]).toMatchObject({ client: "us", headers: { host } });
  expect(JSON.stringify(receiver.requests[0].headers)).not.toMatch(/proxy/i);
  await expect.poll(() => tunnelsTo(receiver.port)).toEqual([`127.0.0.1:${receiver.port}`]);

  expect(await post(`https://other.test:${receiver.port}`, { tls })).toMatchObject({
    errorDetail: "The certificate is for another host name.",
  });
  const client = { key: "k", tokenUrl: `https://${host}/token`, clientId: "a", clientSecret: "b" } as never;
  expect(await egress.tokens.fetch(client)).toMatchObject({
    errorDetail: expect.stringContaining("demands a client certificate"),
  });
  await expect.poll(() => tunnelsTo(receiver.port)).toHaveLength(3);
});

test("it goes on to the address that listens, IPv6 too", async () => {
  const { post, records } = await setUp();
  const { server, port } = await newReceiver();
  await once(server.close(), "close");
  await once(server.listen(port, "::1"), "listening");
  records["receiver.test"] = ["127.0.0.1", "::1"];
  expect(await post(`https://receiver.test:${port}`)).toMatchObject({ statusCode: 200 });
  expect(await post(`https://[::1]:${port}`)).toMatchObject({ statusCode: 200 });
  await expect.poll(() => tunnelsTo(port)).toEqual([`127.0.0.1:${port}`, `[::1]:${port}`, `[::1]:${port}`]);
});

test("the guard holds, and a test inbox goes without the proxy", async () => {
  const { post } = await setUp(undefined, []);
  const { url, port, requests } = await newReceiver();
  for (const refused of [url, `https://receiver.test:${port}`]) {
    expect(await post(refused)).toMatchObject({ error: "blocked_private_address" });
  }
  expect(await post(url, { toInbox: true })).toMatchObject({ statusCode: 200 });
  expect([requests.length, tunnelsTo(port)]).toEqual([1, []]);
});

test("a proxy may itself be reached over TLS", async () => {
  const front = createTlsServer(issueCertificate(), (socket) =>
    pipeline(socket, connect(proxy.port, "127.0.0.1"), socket, () => {}),
  );
  const { post } = await setUp(`https://hooks:marked-pw@127.0.0.1:${await portOf(front)}`);
  expect(await post((await newReceiver()).url)).toMatchObject({ statusCode: 200 });
});

test("the proxy's refusal or absence is told apart from the receiver's, and nothing goes around it", async () => {
  const receiver = await newReceiver();
  const through = async (proxyUrl?: string, timeoutMs = 10_000) => {
    const { error, errorDetail } = await (await setUp(proxyUrl)).post(receiver.url, { timeoutMs });
    return `${error}: ${errorDetail}`;
  };
  const strict = await startProxy("ConnectPort 443");
  onTestFinished(() => strict.close());
  const strictUrl = `http://127.0.0.1:${strict.port}`;
  expect(await through(strictUrl)).toBe("proxy_failure: The proxy refused the tunnel (HTTP 403).");
  await strict.close();
  expect(await through(strictUrl)).toMatch(/^proxy_failure: .*ECONNREFUSED/);
  expect(await through(`http://127.0.0.1:${proxy.port}`)).toMatch(/^proxy_failure: .*credentials \(HTTP 407\)/);
  expect(await through(`http://hooks:wrong@127.0.0.1:${proxy.port}`)).toMatch(/^proxy_failure: .*credentials/);

  const closed = Promise.withResolvers();
  const silent = createServer((socket) => socket.resume().on("close", closed.resolve));
  expect(await through(`http://127.0.0.1:${await portOf(silent)}`, 200)).toMatch(
    /^(connect_timeout|proxy_failure): .*0.2 s/,
  );
  await closed.promise;

  expect(receiver.requests).toEqual([]);
  await receiver.close();
  expect(await through()).toBe("connection_refused: The proxy couldn't connect to the host (HTTP 500).");
});
