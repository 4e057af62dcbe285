import { getToken } from "next-auth/jwt";
import type { UserActor } from "@/lib/accounts/access/context";
import type { Services } from "@/lib/runtime/services";

export const SESSION_SECONDS = 14 * 24 * 3600;

export interface SessionCookie {
  name: string;
  secure: boolean;
}

/** Decided by the public URL alone: behind a proxy, the request's own scheme is the wrong one. */
export function sessionCookie(publicUrl: string): SessionCookie {
  const secure = publicUrl.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}hookwright.session-token`, secure };
}

export async function findSession({ db }: Services, sessionId: string | undefined): Promise<UserActor | null> {
  if (sessionId === undefined) return null;
  const session = await db.consoleSession.findFirst({
    where: { id: sessionId, expiresAt: { gt: new Date() } },
    include: { user: true },
  });
  if (!session) return null;
  const { id: userId, email, name, isOperator } = session.user;
  return { kind: "user", sessionId, userId, email, name, isOperator };
}

/** The cookie holds only a session's id. The row decides, so ending a session holds from the next request. */
export async function authenticateSession(services: Services, cookie: string | undefined): Promise<UserActor | null> {
  if (cookie === undefined) return null;
  const token = await getToken({
    req: { headers: { cookie } },
    secret: services.keyring.sessionSecret,
    cookieName: sessionCookie(services.settings.publicUrl).name,
  });
  return findSession(services, token?.sub);
}
