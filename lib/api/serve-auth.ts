import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import type { NextRequest } from "next/server";
import type { PublicContext } from "@/lib/accounts/access/context";
import { findSession, sessionCookie } from "@/lib/accounts/sessions/authenticate-session";
import { SESSION_SECONDS } from "@/lib/accounts/sessions/open-session";
import { signIn } from "@/lib/accounts/sessions/sign-in";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import { CLIENT_ADDRESS_HEADER } from "@/lib/foundation/http/client-address";
import { sharedServices } from "@/lib/runtime/per-process";
import type { Services } from "@/lib/runtime/services";

function asText(field: unknown): string {
  return typeof field === "string" ? field : "";
}

function refusal(code: string): CredentialsSignin {
  return Object.assign(new CredentialsSignin(), { code });
}

/** next-auth's "user" is our session: its id becomes the token's subject, and nothing else is in the cookie. */
function nextAuthConfig(services: Services, onStoreFailure: () => void): NextAuthConfig {
  const { name, secure } = sessionCookie(services.settings.publicUrl);
  const contextOf = ({ headers }: Request): PublicContext => ({
    ...services,
    address: headers.get(CLIENT_ADDRESS_HEADER) ?? "",
  });
  function reportFailure(error: unknown): never {
    onStoreFailure();
    throw error;
  }
  return {
    secret: services.keyring.sessionSecret,
    trustHost: true,
    useSecureCookies: secure,
    cookies: { sessionToken: { name, options: { httpOnly: true, sameSite: "lax", path: "/", secure } } },
    session: { strategy: "jwt", maxAge: SESSION_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    providers: [
      Credentials({
        id: "password",
        credentials: { email: {}, password: {} },
        async authorize({ email, password }, request) {
          const result = await signIn(contextOf(request), asText(email), asText(password));
          if ("refusal" in result) throw refusal(result.refusal);
          return { id: result.sessionToken };
        },
      }),
    ],
    callbacks: {
      jwt: async ({ token }) =>
        (await findSession(services, token.sub).catch(reportFailure)) ? { sub: token.sub } : null,
    },
    events: {
      async signOut(message) {
        const id = "token" in message ? message.token?.sub : undefined;
        if (id)
          await services.db.consoleSession.deleteMany({ where: { tokenHash: hashToken(id) } }).catch(reportFailure);
      },
    },
    logger: {
      error(err) {
        if (!(err instanceof CredentialsSignin)) services.log.warn({ err }, "Sign-in met an error");
      },
    },
  };
}

/**
 * Serves next-auth's routes. When a session can't be read or ended, next-auth would clear the cookie and report
 * success, while the session lives on. Here that is a 503, and the cookie stays.
 */
export async function serveAuth(request: NextRequest): Promise<Response> {
  let hasFailed = false;
  // Configured per request, because the services don't exist while the console is being built.
  const { handlers } = NextAuth(nextAuthConfig(sharedServices(), () => (hasFailed = true)));
  const response = await handlers[request.method === "POST" ? "POST" : "GET"](request);
  return hasFailed ? new Response(null, { status: 503 }) : response;
}
