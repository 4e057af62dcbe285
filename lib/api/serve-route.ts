import type { IncomingMessage } from "node:http";
import { z } from "zod";
import type { Actor, ActorContext, PublicContext, TenantContext } from "@/lib/accounts/access/context";
import { AppError } from "@/lib/foundation/errors";
import { COMMON_HEADERS, jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";
import { LAST_ID } from "@/lib/foundation/ids/ulid";
import { validate, validateFully } from "@/lib/foundation/schemas/validate";
import { allowanceOf } from "@/lib/publishing/events/allowance";
import type { Services } from "@/lib/runtime/services";
import { parseJsonBody } from "@/lib/foundation/json/json-body";
import { authorize, recallActor } from "./authorize";
import { answerOnce, callerId, idempotencyKeyOf, storesReplies } from "./idempotency";
import { readPathId } from "./path-id";
import { BODY_LIMIT, hasSmallBody, SMALL_BODY_BYTES, withBody } from "./read-body";
import { Reply, type ContextFor, type Route } from "./route";

/** A repeated parameter reads as a comma-separated one, and an empty filter as none. A change ignores nothing. */
function queryOf({ url = "", method }: IncomingMessage): Record<string, string> {
  const query = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(/\?.*/.exec(url)?.[0])) {
    if (value.trim() !== "" || method !== "GET")
      query.set(name, query.has(name) ? `${query.get(name)},${value}` : value);
  }
  return Object.fromEntries(query);
}

const NO_BODY = Buffer.alloc(0);

/** Whose share of the process a request takes from. */
function ownerOf(ctx: PublicContext | ActorContext | TenantContext): string {
  if ("tenant" in ctx) return ctx.tenant.id;
  return "actor" in ctx ? callerId(ctx.actor) : "public";
}

async function answerRequest(
  services: Services,
  route: Route,
  idText: string,
  incoming: IncomingMessage,
  { recalled, smallBody }: { recalled?: Actor; smallBody?: Buffer } = {},
): Promise<Answer | Response> {
  const ctx = (await authorize(services, route, idText, incoming, recalled)) as ContextFor<Route["access"]>;
  // No row has the last id, so a malformed one meets the same checks and the same 404 as an unknown one.
  const id = (route.id && (await readPathId(ctx, route.id, idText))) ?? LAST_ID;
  const query = route.query ? validate(route.query, queryOf(incoming)) : {};
  const owner = ownerOf(ctx);

  async function answer(sent: Buffer): Promise<Answer | Response> {
    const given = sent.length > 0 ? await parseJsonBody(owner, sent, route.keepRaw) : {};
    const body = route.body && (await validateFully(route.body, given, route.findProblems?.bind(route, ctx, id)));
    const input = { id, idText, query, body, headers: incoming.headers, isRecalled: !!recalled };
    const result: unknown = await route.handle(ctx, input);
    if (result instanceof Response) return result;
    if (!route.response) return { status: 204, headers: COMMON_HEADERS, body: "" };
    const reply: Reply<unknown> = result instanceof Reply ? result : new Reply(route.status ?? 200, result);
    return jsonAnswer(reply.status, z.encode(route.response, reply.value));
  }

  function answerUnlessRepeated(sent: Buffer): Promise<Answer | Response> {
    const key = storesReplies(route) && idempotencyKeyOf(incoming.headers);
    if (!key) return answer(sent);
    const request = { key, route, target: `${route.method} ${incoming.url}`, body: sent };
    // Such a route has an actor, and never answers with a file.
    return answerOnce(ctx as ActorContext, request, () => answer(sent) as Promise<Answer>);
  }

  if (!route.body) return answerUnlessRepeated(NO_BODY);
  if (smallBody) return answerUnlessRepeated(smallBody);
  const limit = route.access === "public" ? SMALL_BODY_BYTES : BODY_LIMIT;
  return withBody(incoming, { owner, limit }, answerUnlessRepeated);
}

/** A big body takes from its tenant's budget, and a limited key from its allowance. Neither may go by an old reading. */
function recallIfHarmless(services: Services, incoming: IncomingMessage): Actor | undefined {
  const actor = hasSmallBody(incoming) ? recallActor(services, incoming) : undefined;
  return actor?.kind === "tenant-key" && allowanceOf(services.settings, actor.tenant) ? undefined : actor;
}

export async function serveRoute(
  services: Services,
  route: Route,
  idText: string,
  incoming: IncomingMessage,
): Promise<Answer | Response> {
  const recalled = route.checksKeyItself && recallIfHarmless(services, incoming);
  if (!recalled) return answerRequest(services, route, idText, incoming);
  return withBody(incoming, { owner: callerId(recalled) }, (smallBody) =>
    answerRequest(services, route, idText, incoming, { recalled, smallBody }).catch((error: unknown) => {
      if (!(error instanceof AppError) || error.kind === "unavailable") throw error;
      // The refusal may no longer hold, and a revoked key is told nothing else.
      return answerRequest(services, route, idText, incoming, { smallBody });
    }),
  );
}
