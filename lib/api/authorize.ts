import type { IncomingHttpHeaders, IncomingMessage } from "node:http";
import type { Actor, ActorContext, PublicContext } from "@/lib/accounts/access/context";
import { actsForPlatform, enterTenant, requirePermission } from "@/lib/accounts/access/enter-tenant";
import { authenticateKey, recallKey, type KeyClaim } from "@/lib/accounts/api-keys/authenticate-key";
import { PORTAL_SESSION_HEADER } from "@/lib/accounts/portal/portal-routes";
import { authenticatePortal } from "@/lib/accounts/portal/portal-sessions";
import { authenticateSession } from "@/lib/accounts/sessions/authenticate-session";
import { AppError, forbidden } from "@/lib/foundation/errors";
import { clientAddress } from "@/lib/foundation/http/client-address";
import { headerText } from "@/lib/foundation/http/header-text";
import type { Services } from "@/lib/runtime/services";
import type { Route } from "./route";

/** Our public origin, or the host that the browser is in fact talking to, such as 127.0.0.1 for localhost. */
function isOwnOrigin({ origin, host }: IncomingHttpHeaders, publicUrl: string): boolean {
  return origin === publicUrl || origin === `${new URL(publicUrl).protocol}//${host}`;
}

function tenantNameIn(headers: IncomingHttpHeaders): string | undefined {
  return headerText(headers, "hookwright-tenant");
}

function keyIn(headers: IncomingHttpHeaders): KeyClaim | undefined {
  // A proxy in front may have a sign-in of its own in this header. That is no key of ours.
  const key = /^bearer\s+(.*)$/i.exec(headers.authorization ?? "")?.[1];
  return key === undefined ? undefined : { key: key.trim(), tenantName: tenantNameIn(headers) };
}

/** Whom the request's key stood for when it was last read. It may have been revoked since. */
export function recallActor(services: Services, { headers }: IncomingMessage): Actor | undefined {
  const claim = keyIn(headers);
  return claim && recallKey(services, claim);
}

async function authenticate(services: Services, { headers, method }: IncomingMessage): Promise<Actor> {
  const claim = keyIn(headers);
  if (claim) return authenticateKey(services, claim);
  // A portal's tab also sends any cookie that the browser has of the staff. It must never stand in for an ended session.
  const portalToken = headers[PORTAL_SESSION_HEADER];
  if (typeof portalToken === "string") return authenticatePortal(services, portalToken);
  const actor = await authenticateSession(services, headers.cookie);
  if (!actor) throw new AppError("unauthenticated", "Sign in, or send the header Authorization: Bearer KEY.");
  const changes = method !== "GET" && method !== "HEAD";
  if (changes && !isOwnOrigin(headers, services.settings.publicUrl)) {
    throw forbidden("A session can make changes only from the console's own address.");
  }
  return actor;
}

/** Every route passes through here. The result is the kind of context that the route's `access` promises. */
export async function authorize(
  services: Services,
  route: Route,
  idText: string,
  incoming: IncomingMessage,
  recalled?: Actor,
): Promise<PublicContext> {
  const address = clientAddress(incoming, services.settings.trustedProxies);
  if (route.access === "public") return { ...services, address };

  const actor = recalled ?? (await authenticate(services, incoming));
  if (actor.kind === "user" && actor.mustEnrol && !route.beforeEnrolment) {
    const message = "The operator requires a second factor. Set one up first.";
    throw new AppError("forbidden", message, { code: "second_factor_required" });
  }
  const ctx: ActorContext = { ...services, address, actor };
  switch (route.access) {
    case "authenticated":
      return ctx;
    case "session":
      if (actor.kind !== "user" && actor.kind !== "portal") throw forbidden("This needs a session. A key is nobody's.");
      return ctx;
    case "account":
      if (actor.kind !== "user") throw forbidden("This needs a person who is signed in with their own account.");
      return ctx;
    case "platform":
      if (!actsForPlatform(actor)) throw forbidden("This needs the operator or a platform key.");
      return ctx;
    case "operator":
      if (actor.kind !== "user" || !actor.isOperator) throw forbidden("This needs the operator, in the console.");
      return ctx;
    default: {
      const name = route.id === "tenant" ? idText : tenantNameIn(incoming.headers);
      if (route.tenantInBody && name === undefined && actsForPlatform(actor)) return ctx;
      const entered = await enterTenant(ctx, name ?? null, route.access);
      if (route.area) requirePermission(entered, route.area);
      return entered;
    }
  }
}
