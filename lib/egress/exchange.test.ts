import { getEventListeners, once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import type { TLSSocket } from "node:tls";
import { Worker } from "node:worker_threads";
import { describe, expect, onTestFinished, test } from "vitest";
import { issueCertificate, type Certificate } from "@/testing/certificates";
import { startReceiver, type Answer } from "@/testing/receiver";
import { createEgress, type EgressOptions, type Post } from "./egress";

function sender(options: Partial<EgressOptions> = {}) {
  const egress = createEgress({ allowCidrs: ["127.0.0.1/32"], ...options });
  onTestFinished(egress.close);
  return (url: string, post: Partial<Post> = {}) =>
    egress.post({ url, headers: {}, body: Buffer.from("{}"), timeoutMs: 20_000, ...post });
}

async function receiverThat(answer: Answer, certificate?: Certificate) {
  const receiver = await startReceiver(answer, certificate);
  const sockets: TLSSocket[] = [];
  receiver.server.keepAliveTimeout = 0;
  receiver.server.on("secureConnection", (socket) => sockets.push(socket));
  onTestFinished(receiver.close);
  return { ...receiver, sockets };
}

async function tcpListener(onConnection: (socket: Socket) => void) {
  const server = createServer((socket) => onConnection(socket.on("error", () => {}).resume())).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

const closed = (socket: Socket | undefined) => expect.poll(() => socket?.destroyed, { timeout: 10_000 }).toBe(true);

test("the path, query, headers and body arrive unchanged", async () => {
  const receiver = await receiverThat((_, response) => response.setHeader("Set-Cookie", ["a=1", "b=2"]).end("thanks"));
  const target = "/in/../a%2Fb?z=1&p=%2Fx&k=a+b&flag&z=2&long=".padEnd(2100, "x");
  const body = Buffer.from('{"city":"Łódź"}');
  const exchange = await sender()(receiver.url + target, { headers: { "X-Key": "v" }, body });
  expect(exchange).toMatchObject({ statusCode: 200, error: null, body: Buffer.from("thanks") });
  expect(exchange.headers["set-cookie"]).toBe("a=1, b=2");
  expect(receiver.requests).toMatchObject([{ url: target, body, headers: { "x-key": "v", "content-length": "18" } }]);
});

test.each([{ "X-Key": "a\r\nX-Other: b" }, { "X Key": "a" }, { "X-Key": "\u010a" }])(
  "%j is never sent",
  async (headers) => {
    const receiver = await receiverThat(200);
    await expect(sender()(receiver.url, { headers })).rejects.toThrow(TypeError);
    expect(receiver.requests).toEqual([]);
  },
);

describe("the status decides", () => {
  test.each<[string, number, Answer]>([
    ["202", 202, 202],
    ["204", 204, 204],
    ["299", 299, 299],
    ["an unasked 100 Continue", 200, (_, response) => response.writeContinue(() => response.end())],
    [
      "103 Early Hints",
      200,
      (_, response) => response.writeEarlyHints({ link: "</a>; rel=preload" }, () => response.end()),
    ],
    ["bytes that aren't text", 200, (_, response) => response.end(Buffer.from("00ffe228", "hex"))],
    ["a reset in mid-body", 200, (_, response) => response.write("half", () => response.destroy())],
    ["a broken chunk", 200, (_, response) => response.write("half", () => response.socket?.write("nonsense\r\n"))],
    [
      "a change of protocol",
      101,
      (_, response) => response.writeHead(101, { Connection: "upgrade", Upgrade: "x" }).end(),
    ],
  ])("on %s", async (_, statusCode, answer) => {
    const receiver = await receiverThat(answer);
    expect(await sender()(receiver.url)).toMatchObject({ statusCode, error: null, errorDetail: null });
    expect(receiver.requests).toHaveLength(1);
  });

  test("on 5 MB, of which 64 KiB are read", async () => {
    const receiver = await receiverThat((_, response) => response.end(Buffer.alloc(5_000_000)));
    const { statusCode, body } = await sender()(receiver.url);
    expect([statusCode, body.length]).toEqual([200, 65_536]);
    await closed(receiver.sockets[0]);
  });

  test("on a body that drips for ever, which the deadline ends", async () => {
    const receiver = await receiverThat((_, response) => {
      const drip = setInterval(() => response.write("."), 50);
      response.on("close", () => clearInterval(drip)).flushHeaders();
    });
    expect(await sender()(receiver.url, { timeoutMs: 2000 })).toMatchObject({ statusCode: 200, error: null });
    await closed(receiver.sockets[0]);
  });

  test.each(["tls", "net"])("on a 413 that cuts a 4 MB request short, over %s", async (transport) => {
    // On a thread of its own, so that the reset can come in the middle of a write.
    const receiver = new Worker(
      `const { parentPort, workerData } = require("node:worker_threads");
       const answer = "HTTP/1.1 413 Too Large\\r\\nContent-Length: 3\\r\\n\\r\\nbig";
       const server = require("node:${transport}").createServer(workerData, (socket) =>
         socket.on("error", () => {}).once("data", () => socket.setNoDelay().write(answer, () => socket.destroy())));
       server.listen(0, "127.0.0.1", () => parentPort.postMessage(server.address().port));`,
      { eval: true, workerData: issueCertificate() },
    );
    onTestFinished(async () => void (await receiver.terminate()));
    const [port] = await once(receiver, "message");
    const url = `${transport === "tls" ? "https" : "http"}://127.0.0.1:${port}`;
    const [post, body] = [sender(), Buffer.alloc(4_000_000)];
    const outcomes = [];
    for (let count = 0; count < 40; count++) {
      const exchange = await post(url, { body, toInbox: transport === "net" });
      outcomes.push(exchange.error ?? `${exchange.statusCode} ${exchange.body}`);
    }
    expect(outcomes).toEqual(Array(40).fill("413 big"));
  });

  test.each([
    ["a folded header", "HTTP/1.1 200 OK\r\nX-A: one\r\n\ttwo\r\nContent-Length: 2\r\n\r\nok", "ok"],
    ["bare LF", "HTTP/1.1 200 OK\nX-A: one two\nContent-Length: 2\n\nok", "ok"],
    ["a length twice", "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nX-A: one two\r\ncontent-length: 2\r\n\r\nok", "ok"],
    ["a list of lengths", "HTTP/1.1 200 OK\r\nX-A: one two\r\nContent-Length: 2, 2\r\n\r\nok", "ok"],
    ["lengths that differ", "HTTP/1.1 200 OK\r\nX-A: one two\r\nContent-Length: 2\r\nContent-Length: 9\r\n\r\nok", ""],
    [
      "a length and chunks",
      "HTTP/1.1 200 OK\r\nX-A: one two\r\nContent-Length: 9\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nok\r\n0\r\n\r\n",
      "ok",
    ],
    [
      "stray spaces and lines",
      "\r\nhttp/1.1  200\r\nX-A : one\0two\r\nPHP Warning\r\nContent-Length: 2\r\n\r\nok",
      "ok",
    ],
  ])("on %s, and the connection isn't used again", async (_, answer, body) => {
    const receiver = await receiverThat((_, response) => response.socket?.write(answer));
    const post = sender();
    for (const exchange of [await post(receiver.url), await post(receiver.url)]) {
      expect(exchange).toMatchObject({ statusCode: 200, error: null, body: Buffer.from(body) });
      expect(exchange.headers["x-a"]).toBe("one two");
      expect(exchange.headers).not.toHaveProperty("connection");
    }
    expect([receiver.requests.length, receiver.sockets.length]).toEqual([2, 2]);
    await Promise.all(receiver.sockets.map(closed));
  });

  test.each([302, 307])("on %i, which isn't followed", async (statusCode) => {
    const second = await receiverThat(200);
    const first = await receiverThat((_, response) => response.writeHead(statusCode, { Location: second.url }).end());
    expect(await sender()(first.url)).toMatchObject({ statusCode, headers: { location: second.url } });
    expect(second.sockets).toEqual([]);
  });
});

describe("failures", () => {
  test("connection_refused", async () => {
    const receiver = await startReceiver();
    await receiver.close();
    expect(await sender()(receiver.url)).toMatchObject({ statusCode: null, error: "connection_refused" });
  });

  test("connect_timeout", async () => {
    expect(await sender()(await tcpListener(() => {}), { timeoutMs: 200 })).toMatchObject({ error: "connect_timeout" });
  });

  test("response_timeout, on a new socket and on a kept one that waits longer than it may idle", async () => {
    const post = sender({ idleTimeoutMs: 1000 });
    const receiver = await receiverThat(({ url }, response) => url === "/quick" && response.end());
    expect(await post(receiver.url, { timeoutMs: 2000 })).toMatchObject({ error: "response_timeout" });
    await post(`${receiver.url}/quick`);
    expect(await post(receiver.url, { timeoutMs: 2000 })).toMatchObject({ error: "response_timeout" });
  });

  test("connection_reset, with no second request", async () => {
    const receiver = await receiverThat((_, response) => response.destroy());
    expect(await sender()(receiver.url)).toMatchObject({ error: "connection_reset" });
    expect(receiver.requests).toHaveLength(1);
    expect(await sender()(await tcpListener((socket) => socket.destroy()))).toMatchObject({
      error: "connection_reset",
    });
  });

  test.each(["099 Low", "OK", "2000 OK", "200 OK\r\nHTTP/1.1 500 Oops", `200 OK\r\nA: ${"a".repeat(70_000)}`])(
    "invalid_response %#",
    async (head) => {
      const receiver = await receiverThat((_, response) => response.socket?.end(`HTTP/1.1 ${head}\r\n\r\n`));
      expect(await sender()(receiver.url)).toMatchObject({ statusCode: null, error: "invalid_response" });
    },
  );

  test("invalid_response", async () => {
    const receiver = await receiverThat((_, response) => response.socket?.end("220 mail.test ready\r\n"));
    expect(await sender()(receiver.url)).toMatchObject({ error: "invalid_response" });
  });

  test.each([
    ["self-signed", { selfSigned: true }],
    ["expired", { expired: true }],
    ["another host name", { names: ["other.test"] }],
  ])("tls_failure says %s", async (words, options) => {
    const receiver = await receiverThat(200, issueCertificate(options));
    const post = sender();
    // Twice, because a resumed TLS session would skip the certificate.
    for (const exchange of [await post(receiver.url), await post(receiver.url)]) {
      expect(exchange).toMatchObject({ error: "tls_failure", errorDetail: expect.stringContaining(words) });
    }
    expect(receiver.requests).toEqual([]);
  });

  test("tls_failure points out a plain HTTP port", async () => {
    const url = await tcpListener((socket) => socket.end("HTTP/1.1 400 Bad Request\r\n\r\n"));
    expect(await sender()(url)).toMatchObject({
      error: "tls_failure",
      errorDetail: expect.stringContaining("plain HTTP"),
    });
  });
});

describe("connections", () => {
  test("one is kept, closed once it has idled, and its TLS session resumed", async () => {
    const post = sender({ idleTimeoutMs: 1000 });
    const receiver = await receiverThat(200);
    for (let count = 0; count < 15; count++) await post(receiver.url);
    expect(receiver.sockets).toHaveLength(1);
    await closed(receiver.sockets[0]);
    await post(receiver.url);
    expect(receiver.sockets[1]?.isSessionReused()).toBe(true);
  });

  test.each<[string, Answer]>([
    [
      "that speaks while it is idle",
      (_, response) => response.socket?.write("HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n"),
    ],
    ["whose receiver keeps it only briefly", (_, response) => response.setHeader("Keep-Alive", "timeout=1").end()],
  ])("one %s is closed", async (name, answer) => {
    const receiver = await receiverThat(answer);
    await sender()(receiver.url);
    if (name.includes("speaks")) receiver.sockets[0]?.write("HTTP/1.1 408 Timeout\r\n\r\n");
    await closed(receiver.sockets[0]);
  });

  test("idle ones are limited over all hosts", async () => {
    const post = sender({ maxIdleSockets: 2 });
    const receivers = await Promise.all([200, 200, 200].map((status) => receiverThat(status)));
    for (const { url } of receivers) await post(url);
    await closed(receivers[0]?.sockets[0]);
    expect(receivers.map(({ sockets }) => sockets[0]?.destroyed)).toEqual([true, false, false]);
  });

  test("when kept ones die as they are reused, the request goes once more on a new one", async () => {
    const post = sender();
    const receiver = await receiverThat(200);
    await Promise.all([post(receiver.url), post(receiver.url)]);
    const exchange = post(receiver.url, { headersForResend: () => ({ "X-Nonce": "new" }) });
    for (const socket of receiver.sockets) socket.destroy();
    expect(await exchange).toMatchObject({ statusCode: 200, error: null });
    expect(receiver.requests.slice(2)).toMatchObject([{ headers: { "x-nonce": "new" } }]);
  });

  test("a receiver that hangs up after each answer, without saying so, gets every request", async () => {
    const post = sender();
    const receiver = await receiverThat((_, response) => {
      const { socket } = response;
      response.end("ok", () => socket?.end());
    });
    async function postInTurn() {
      for (let count = 0; count < 20; count++) expect(await post(receiver.url)).toMatchObject({ statusCode: 200 });
    }
    await Promise.all([postInTurn(), postInTurn(), postInTurn()]);
  });

  test("the resend happens only once", async () => {
    const post = sender();
    const receiver = await receiverThat(200);
    await post(receiver.url);
    receiver.answerWith((_, response) => response.destroy());
    expect(await post(receiver.url)).toMatchObject({ error: "connection_reset" });
    expect(receiver.requests).toHaveLength(3);
  });

  test("one signal ends many requests through one listener", async () => {
    const post = sender();
    const receiver = await receiverThat(() => {});
    const controller = new AbortController();
    const { signal } = controller;
    const results = Promise.allSettled(Array.from({ length: 30 }, () => post(receiver.url, { signal })));
    await receiver.waitFor(30);
    expect(getEventListeners(signal, "abort")).toHaveLength(1);
    controller.abort(new Error("lease lost"));
    expect(await results).toEqual(Array(30).fill({ status: "rejected", reason: signal.reason }));
    await Promise.all(receiver.sockets.map(closed));
    await expect(post(receiver.url, { signal })).rejects.toThrow("lease lost");
  });
});
