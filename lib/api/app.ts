import type { RequestListener, ServerResponse } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono, type Context } from "hono";
import { INBOX_PATH } from "@/lib/configuration/webhooks/find-webhook";
import { AppError } from "@/lib/foundation/errors";
import { jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";
import { SOURCE_PATH } from "@/lib/publishing/sources/view-sources";
import type { Services } from "@/lib/runtime/services";
import { errorAnswer } from "./error-answer";
import { buildOpenApiDocument } from "./openapi";
import { hasSmallBody } from "./read-body";
import type { Route } from "./route";
import { API_ROOT, ROUTES } from "./route-table";
import { serveInbox, serveSource } from "./serve-inbound";
import { serveRoute } from "./serve-route";
import { watchTurnedAway } from "./turned-away";

type Env = { Bindings: HttpBindings };

function write(outgoing: ServerResponse, { status, headers, body }: Answer): void {
  outgoing.statusCode = status;
  for (const [name, value] of Object.entries(headers)) outgoing.setHeader(name, value);
  outgoing.end(body);
}

/** Straight to the socket: building a web `Response` costs more than the rest of a publish. */
function send(c: Context<Env>, answer: Answer | Response): Response {
  if (answer instanceof Response) return answer;
  write(c.env.outgoing, answer);
  return RESPONSE_ALREADY_SENT;
}

function answerFailure(services: Services, error: unknown): Answer {
  watchTurnedAway(services)(error);
  return errorAnswer(error, services.log);
}

export function createApi(services: Services): Hono<Env> {
  const api = new Hono<Env>({ strict: false });
  for (const route of ROUTES) {
    const path = route.path.replace("{id}", ":id");
    // Monitors expect the health checks at the root as well.
    const paths = path.startsWith("/health") ? [API_ROOT + path, path] : [API_ROOT + path];
    api.on(route.method, paths, async (c) =>
      send(c, await serveRoute(services, route, c.req.param("id") ?? "", c.env.incoming)),
    );
  }
  let openApi: Answer | undefined;
  api.get(`${API_ROOT}/openapi.json`, (c) => send(c, (openApi ??= jsonAnswer(200, buildOpenApiDocument()))));
  api.post(`${INBOX_PATH}/:token`, async (c) =>
    send(c, await serveInbox(services, c.req.param("token"), c.env.incoming)),
  );
  api.all(`${SOURCE_PATH}/:category/:adapter/:id`, async (c) =>
    send(c, await serveSource(services, c.req.param(), c.env.incoming)),
  );

  api.notFound((c) => {
    const message = `There is no ${c.req.method} ${c.req.path}. The routes are listed in ${API_ROOT}/openapi.json.`;
    return send(c, errorAnswer(new AppError("not_found", message), services.log));
  });
  // Its counter is there from the start.
  watchTurnedAway(services);
  api.onError((error, c) => send(c, answerFailure(services, error)));
  return api;
}

/** Answers every request to the API. An ordinary publish skips the router, which would add a tenth to its cost. */
export function createApiListener(services: Services): RequestListener {
  const answerByRouter = getRequestListener(createApi(services).fetch, { overrideGlobalObjects: false });
  const publish = ROUTES.find(({ name }) => name === "publishEvent") as Route;
  const publishUrl = API_ROOT + publish.path;
  return (incoming, outgoing) => {
    if (incoming.url !== publishUrl || incoming.method !== publish.method || !hasSmallBody(incoming)) {
      return void answerByRouter(incoming, outgoing);
    }
    serveRoute(services, publish, "", incoming).then(
      (answer) => write(outgoing, answer as Answer),
      (error) => write(outgoing, answerFailure(services, error)),
    );
  };
}
