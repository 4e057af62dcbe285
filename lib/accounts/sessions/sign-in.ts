import type { PublicContext } from "@/lib/accounts/access/context";
import { forgiveGuess, mayGuess } from "@/lib/accounts/users/guess-limit";
import { passwordMatches } from "@/lib/accounts/users/passwords";
import { newId } from "@/lib/foundation/ids/ulid";
import { SESSION_SECONDS } from "./authenticate-session";

type SignInRefusal = "invalid_credentials" | "rate_limited";
export type SignInResult = { sessionId: string } | { refusal: SignInRefusal };

export async function signIn(ctx: PublicContext, typedEmail: string, password: string): Promise<SignInResult> {
  const email = typedEmail.trim().toLowerCase();
  if (!(await mayGuess(ctx, email))) return { refusal: "rate_limited" };
  const user = email.includes("\0") ? null : await ctx.db.user.findUnique({ where: { email } });
  if (!(await passwordMatches(user?.passwordHash, password)) || !user) return { refusal: "invalid_credentials" };

  // A password change that commits during the check above must not be outlived by a session on the old password.
  const sessionId = newId();
  const opened = await ctx.db.$executeRaw`
    insert into hookwright.console_session (id, user_id, expires_at)
    select ${sessionId}::uuid, id, now() + make_interval(secs => ${SESSION_SECONDS})
    from hookwright.app_user
    where id = ${user.id}::uuid and password_hash = ${user.passwordHash}
    for share`;
  if (opened === 0) return { refusal: "invalid_credentials" };
  await forgiveGuess(ctx, email);
  return { sessionId };
}
