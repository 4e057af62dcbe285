import { getToken } from "next-auth/jwt";
import type { UserActor } from "@/lib/accounts/access/context";
import { hashToken } from "@/lib/foundation/encryption/tokens";
import type { Services } from "@/lib/runtime/services";

export interface SessionCookie {
  name: string;
  secure: boolean;
}

/** Decided by the public URL alone: behind a proxy, the request's own scheme is the wrong one. */
export function sessionCookie(publicUrl: string): SessionCookie {
  const secure = publicUrl.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}hookwright.session-token`, secure };
}

/** A session that a password opened is worth no more than a password is now: nothing if they are off. */
export async function findSession({ db, settings }: Services, token: string | undefined): Promise<UserActor | null> {
  if (token === undefined) return null;
  const [actor] = await db.$queryRaw<UserActor[]>`
    select 'user' as kind, s.id as "sessionId", u.id as "userId", u.email, u.name, u.is_operator as "isOperator",
      s.method = 'password'
        and exists (select from hookwright.sign_in_policy where require_second_factor)
        and not exists (select from hookwright.second_factor where user_id = u.id and enrolling_session_id is null)
        as "mustEnrol"
    from hookwright.console_session s join hookwright.app_user u on u.id = s.user_id
    where s.token_hash = ${hashToken(token)} and s.expires_at > now()
      and (s.method <> 'password' or ${settings.passwords})`;
  return actor ?? null;
}

/**
 * The cookie holds only a session's token. The row decides, so ending a session holds from the next request. The row
 * has only the token's hash, so a dump and the key that it was made under don't add up to a cookie.
 */
export async function authenticateSession(services: Services, cookie: string | undefined): Promise<UserActor | null> {
  if (cookie === undefined) return null;
  const token = await getToken({
    req: { headers: { cookie } },
    secret: services.keyring.sessionSecret,
    cookieName: sessionCookie(services.settings.publicUrl).name,
  });
  return findSession(services, token?.sub);
}
