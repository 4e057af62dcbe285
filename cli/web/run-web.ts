import type { RequestListener, Server } from "node:http";
import { createApiListener } from "@/lib/api/app";
import { pendingSetupLink } from "@/lib/configuration/setup/complete-setup";
import type { Services } from "@/lib/runtime/services";
import { onceReachable, openCheckedServices } from "../open-services";
import { runRole, type RoleOptions } from "../run-role";
import { serveMetrics } from "../serve-metrics";
import { untilStopped } from "../stop-signal";
import { listen } from "./http-server";
import { prepareConsole } from "./prepare-console";

const API_PATH = /^\/(?:api\/v1|health)(?:[/?]|$)/;

export function runWeb({ supervised = false, dev = false }: RoleOptions): Promise<void> {
  return runRole("web", supervised, async ({ settings, stop, ready }) => {
    const http = await listen(settings.host, settings.port, stop);
    const open = () => openCheckedServices(settings, "web", supervised, stop);
    const services = await onceReachable(settings, "web", stop, open);
    if (!services) return;
    let stopMetrics;
    try {
      stopMetrics = await serveMetrics(services, stop);
      http.serve(routeRequests(services, http.server, dev));
      const link = await onceReachable(settings, "web", stop, () => pendingSetupLink(services));
      const invitation = link ? `\n\nOpen this one-time link to set it up:\n\n  ${link}\n` : "";
      await ready(`Hookwright is running at ${settings.publicUrl}${invitation}`);
      await untilStopped(AbortSignal.any([stop, services.leftBehind]));
      services.leftBehind.throwIfAborted();
    } finally {
      await http.close();
      await stopMetrics?.();
      await services.close();
    }
  });
}

/** The API is served ahead of Next.js, which would cap it at a fraction of the rate and hide the peer's address. */
export function routeRequests(services: Services, server: Server, dev: boolean): RequestListener {
  const answerApi = createApiListener(services);
  const answerConsole = prepareConsole(services, server, dev);
  return (request, response) => (API_PATH.test(request.url ?? "") ? answerApi : answerConsole)(request, response);
}
