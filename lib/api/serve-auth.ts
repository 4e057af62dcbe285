import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import type { Provider } from "next-auth/providers";
import type { NextRequest } from "next/server";
import type { PublicContext } from "@/lib/accounts/access/context";
import { findSession, sessionCookie } from "@/lib/accounts/sessions/authenticate-session";
import { SESSION_SECONDS } from "@/lib/accounts/sessions/open-session";
import type { SignInRefusal } from "@/lib/accounts/sessions/refusals";
import { signInByProvider } from "@/lib/accounts/sessions/sign-in-by-provider";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { CLIENT_ADDRESS_HEADER } from "@/lib/foundation/http/client-address";
import { sharedServices } from "@/lib/runtime/per-process";
import { credentialsProviders, providerUserOf, ssoProvider } from "./auth-providers";

const SSO_PATH = /^\/api\/auth\/(signin|callback)\/sso$/;
const NEXT_COOKIE = "hookwright.callback-url";

/** Carries on where single sign-on was asked to end, through a page that comes in between. */
function withNext(page: string, request: NextRequest): string {
  const next = request.cookies.get(NEXT_COOKIE)?.value;
  return next ? `${page}&next=${encodeURIComponent(next)}` : page;
}

function refusalPage({ settings }: PublicContext, refusal: SignInRefusal, request: NextRequest): string {
  return withNext(`${settings.publicUrl}/sign-in?code=${refusal}`, request);
}

/** The cookie holds a session's token as its subject, and nothing else. */
function nextAuthConfig(
  ctx: PublicContext,
  request: NextRequest,
  providers: Provider[],
  onStoreFailure: () => void,
): NextAuthConfig {
  const { name, secure } = sessionCookie(ctx.settings.publicUrl);
  function reportFailure(error: unknown): never {
    onStoreFailure();
    throw error;
  }
  return {
    secret: ctx.keyring.sessionSecret,
    trustHost: true,
    useSecureCookies: secure,
    cookies: {
      sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } },
      callbackUrl: { name: NEXT_COOKIE },
    },
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers,
    callbacks: {
      async signIn({ user, account, profile }) {
        if (account?.type !== "oidc" || !profile) return true;
        const person = providerUserOf(account, profile);
        const result = await signInByProvider(ctx, person);
        if ("linkUrl" in result) return withNext(result.linkUrl, request);
        if ("refusal" in result) {
          ctx.log.info({ subject: person.subject, refusal: result.refusal }, "Single sign-on was refused");
          return refusalPage(ctx, result.refusal, request);
        }
        user.id = result.sessionToken;
        return true;
      },
      jwt: async ({ token }) => ((await findSession(ctx, token.sub).catch(reportFailure)) ? { sub: token.sub } : null),
    },
    events: {
      async signOut(message) {
        const token = "token" in message ? message.token?.sub : undefined;
        if (!token) return;
        await ctx.db.consoleSession.deleteMany({ where: { tokenHash: hashToken(token) } }).catch(reportFailure);
      },
    },
    logger: {
      error(err) {
        if (err instanceof CredentialsSignin) return;
        // next-auth wraps the cause, whose own fields may hold the provider's tokens.
        const inner = (err.cause as { err?: Error & { error?: string; status?: number } } | undefined)?.err;
        const providerError = inner?.error ?? request.nextUrl.searchParams.get("error") ?? undefined;
        ctx.log.warn(
          { problem: err.message, cause: inner?.message, status: inner?.status, providerError },
          "Sign-in met an error",
        );
      },
    },
  };
}

/**
 * Serves next-auth's routes. When a session can't be read or ended, next-auth would clear the cookie and report
 * success, while the session lives on. Here that is a 503, and the cookie stays.
 */
export async function serveAuth(request: NextRequest): Promise<Response> {
  const ctx = { ...sharedServices(), address: request.headers.get(CLIENT_ADDRESS_HEADER) ?? "" };
  const providers = credentialsProviders(ctx);
  // No other request depends on the provider being up.
  if (ctx.settings.oidc && SSO_PATH.test(request.nextUrl.pathname)) {
    try {
      providers.push(await ssoProvider(ctx.settings.oidc));
    } catch (error) {
      ctx.log.warn((error as Error).message);
      const url = refusalPage(ctx, "provider_unavailable", request);
      return request.headers.has("X-Auth-Return-Redirect") ? Response.json({ url }) : Response.redirect(url);
    }
  }
  let hasFailed = false;
  // Configured per request, because the services don't exist while the console is being built.
  const { handlers } = NextAuth(nextAuthConfig(ctx, request, providers, () => (hasFailed = true)));
  const response = await handlers[request.method === "POST" ? "POST" : "GET"](request);
  return hasFailed ? new Response(null, { status: 503 }) : response;
}
