import { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { CLIENT_ADDRESS_HEADER } from "@/lib/api/client-address";
import type { Services } from "@/lib/runtime/services";
import { findSession } from "./authenticate-session";
import { SESSION_SECONDS, sessionCookie } from "./session-cookie";
import { signIn } from "./sign-in";

function asText(field: unknown): string {
  return typeof field === "string" ? field : "";
}

/** next-auth's "user" is our session: its id becomes the token's subject, and nothing else is in the cookie. */
export function authConfig(services: Services): NextAuthConfig {
  const { name, secure } = sessionCookie(services.settings.publicUrl);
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
          const address = request.headers.get(CLIENT_ADDRESS_HEADER) ?? "";
          const result = await signIn({ ...services, address }, asText(email), asText(password));
          if ("refusal" in result) throw Object.assign(new CredentialsSignin(), { code: result.refusal });
          return { id: result.sessionId };
        },
      }),
    ],
    callbacks: {
      jwt: async ({ token }) => ((await findSession(services, token.sub)) ? { sub: token.sub } : null),
    },
    events: {
      async signOut(message) {
        const id = "token" in message ? message.token?.sub : undefined;
        if (id) await services.db.consoleSession.deleteMany({ where: { id } });
      },
    },
    logger: {
      error(err) {
        if (!(err instanceof CredentialsSignin)) services.log.warn({ err }, "Sign-in met an error");
      },
    },
  };
}
