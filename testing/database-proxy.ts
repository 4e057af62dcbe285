import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

export interface DatabaseProxy extends AsyncDisposable {
  /** The same database, through the proxy. */
  url: string;
  /** Added to every exchange from now on. */
  roundTripMs: number;
  /** The connections that are open now pass nothing on any more, not even their end. New ones work. */
  silence(): void;
  /** As `silence`, but the far side sees them end. */
  abandon(): void;
  close(): Promise<void>;
}

interface Link {
  sockets: Socket[];
  isSilent: boolean;
}

/** A network between Hookwright and a PostgreSQL on loopback, which can be slow or lose its connections unnoticed. */
export async function startDatabaseProxy(databaseUrl: string): Promise<DatabaseProxy> {
  const url = new URL(databaseUrl);
  const port = Number(url.port);
  const links = new Set<Link>();

  function forward(link: Link, from: Socket, to: Socket): void {
    let passed: Promise<unknown> = Promise.resolve();
    function pass(step: () => void): void {
      const delay = proxy.roundTripMs > 0 && new Promise((resolve) => setTimeout(resolve, proxy.roundTripMs / 2));
      passed = passed.then(() => delay).then(() => link.isSilent || step());
    }
    from.on("data", (bytes) => pass(() => to.write(bytes)));
    from.on("end", () => pass(() => to.end()));
    from.on("error", () => pass(() => to.destroy()));
    from.on("close", () => to.destroyed && links.delete(link));
  }

  const options = { noDelay: true, allowHalfOpen: true };
  const listener = createServer(options, (client) => {
    const server = connect({ ...options, host: "127.0.0.1", port });
    const link = { sockets: [client, server], isSilent: false };
    links.add(link);
    forward(link, client, server);
    forward(link, server, client);
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  url.port = String((listener.address() as AddressInfo).port);

  const proxy: DatabaseProxy = {
    url: url.href,
    roundTripMs: 0,
    silence() {
      for (const link of links) link.isSilent = true;
    },
    abandon() {
      proxy.silence();
      for (const { sockets } of links) sockets[1]?.end();
    },
    async close() {
      for (const { sockets } of links) for (const socket of sockets) socket.destroy();
      await once(listener.close(), "close");
    },
    [Symbol.asyncDispose]: () => proxy.close(),
  };
  return proxy;
}
