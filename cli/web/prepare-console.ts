import { existsSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { StartupError } from "@/lib/foundation/errors";
import { CLIENT_ADDRESS_HEADER, clientAddress } from "@/lib/foundation/http/client-address";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";
import { shareServices } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

/** Returns what answers the console's requests. Next.js is loaded for the first: many processes never get one. */
export function prepareConsole(services: Services, server: Server, dev: boolean): RequestListener {
  const { settings, log } = services;
  const dir = packageRoot();
  if (!dev && !existsSync(join(dir, ".next", "BUILD_ID"))) {
    throw new StartupError(`The console isn't built. Run \`npm run build\` in ${dir}.`);
  }
  shareServices(services);
  Object.assign(process.env, {
    AUTH_URL: settings.publicUrl,
    NEXT_TELEMETRY_DISABLED: "1",
    NODE_ENV: dev ? "development" : "production",
  });
  // As Next.js's own standalone server does: the build's copy of the configuration needs no compiler, and ships.
  if (!dev) {
    const { config } = JSON.parse(readFileSync(join(dir, ".next", "required-server-files.json"), "utf8")) as {
      config: object;
    };
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  }

  async function startNext(): Promise<(request: IncomingMessage, response: ServerResponse) => Promise<void>> {
    const { default: next } = await import("next");
    // Next.js takes over every request with an Upgrade header on the server that it is given. Only reloading needs that,
    // and it would swallow API calls from clients that offer HTTP/2 that way, as Java's does.
    const httpServer = dev ? server : createServer();
    const app = next({ dir, dev, hostname: "localhost", port: settings.port, httpServer });
    await app.prepare();
    return app.getRequestHandler();
  }

  let started: ReturnType<typeof startNext> | undefined;
  return (request, response) => {
    request.headers[CLIENT_ADDRESS_HEADER] = clientAddress(request, settings.trustedProxies);
    (started ??= startNext())
      .then((handle) => handle(request, response))
      .catch((error: unknown) => {
        log.error({ err: error }, "The console failed to answer");
        response.destroy();
      });
  };
}
