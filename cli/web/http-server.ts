import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { StartupError } from "@/lib/foundation/errors";

const DRAIN_MS = 30_000;

const listenAdvice = (portSetting: string): Record<string, string> => ({
  EADDRINUSE: `the port is taken. Stop the program that has it, or set ${portSetting} to another`,
  EACCES: `this user may not use that port. Set ${portSetting} to 1024 or more`,
  EADDRNOTAVAIL: "this machine has no such address. Set HOST to one that it has, or to 0.0.0.0 for all",
});

export interface HttpServer {
  server: Server;
  /** Replaces the 503 that every request gets until then. */
  serve(listener: RequestListener): void;
  /** Takes no more connections, and lets requests in flight finish. */
  close(): Promise<void>;
}

export async function listen(host: string, port: number, stop: AbortSignal, portSetting = "PORT"): Promise<HttpServer> {
  let handle = answerUnavailable;
  let inFlight = 0;
  const server = createServer(
    // Keep-alive outlasts the 60 s of common load balancers, so that they are the ones to close an idle connection.
    { headersTimeout: 20_000, requestTimeout: 120_000, keepAliveTimeout: 65_000, connectionsCheckingInterval: 5000 },
    (request, response) => {
      inFlight++;
      response.once("close", () => inFlight--);
      if (!server.listening) response.setHeader("Connection", "close");
      handle(request, response);
    },
  );
  try {
    // Under `start` the socket comes from the supervisor, which may be gone.
    await once(server.listen({ host, port, backlog: 4096 }), "listening", { signal: stop });
  } catch (error) {
    if (stop.aborted) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new StartupError(
      `Can't listen on ${host}:${port}: ${listenAdvice(portSetting)[code] ?? `${message}. Check HOST`}.`,
    );
  }
  return {
    server,
    serve: (listener) => (handle = listener),
    async close() {
      // Requests are counted, not connections: a browser keeps some open on which it has yet to ask anything.
      server.close();
      const deadline = Date.now() + DRAIN_MS;
      while (inFlight > 0 && Date.now() < deadline) await sleep(20);
      server.closeAllConnections();
    },
  };
}

const answerUnavailable: RequestListener = (_request, response) => {
  const message = "Hookwright is starting, or waiting for its database. Try again in a moment.";
  response.writeHead(503, { "Content-Type": "application/json", "Retry-After": "2", Refresh: "2" });
  response.end(JSON.stringify({ error: { code: "unavailable", message } }));
};
