import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { issueCertificate } from "@/testing/certificates";

/** Browsers take every name below `localhost` for loopback without asking a name server. */
const HOST = "hooks.localhost";

/**
 * Ends TLS and passes requests on under the upstream's own host name, as nginx does unless told otherwise. All of its
 * clients are on loopback, like itself, so it reports them as `clientAddress`.
 */
export async function startReverseProxy(upstreamPort: number, clientAddress: string) {
  const server = createServer(issueCertificate({ names: [HOST] }), (incoming, response) => {
    const headers = {
      ...incoming.headers,
      host: `127.0.0.1:${upstreamPort}`,
      "x-forwarded-for": [incoming.headers["x-forwarded-for"] ?? [], clientAddress].flat().join(", "),
    };
    const { method, url: path } = incoming;
    const passed = request({ host: "127.0.0.1", port: upstreamPort, method, path, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    incoming.pipe(passed.on("error", () => response.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `https://${HOST}:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}
