import type { PublicContext } from "@/lib/accounts/access/context";
import { forgiveGuess, mayGuess } from "@/lib/accounts/users/guess-limit";
import { passwordMatches } from "@/lib/accounts/users/passwords";
import { openSession } from "./open-session";

type SignInRefusal = "invalid_credentials" | "rate_limited";
export type SignInResult = { sessionToken: string } | { refusal: SignInRefusal };

export async function signIn(ctx: PublicContext, typedEmail: string, password: string): Promise<SignInResult> {
  const email = typedEmail.trim().toLowerCase();
  if (!(await mayGuess(ctx, email))) return { refusal: "rate_limited" };
  const user = email.includes("\0") ? null : await ctx.db.user.findUnique({ where: { email } });
  if (!(await passwordMatches(user?.passwordHash, password)) || !user) return { refusal: "invalid_credentials" };

  // A password change that commits during the check above must not be outlived by a session on the old password.
  const sessionToken = await ctx.db.$transaction(async (tx) => {
    const unchanged = await tx.$executeRaw`
      select from hookwright.app_user where id = ${user.id}::uuid and password_hash = ${user.passwordHash} for share`;
    return unchanged > 0 && openSession(tx, user.id, "password");
  });
  if (!sessionToken) return { refusal: "invalid_credentials" };
  await forgiveGuess(ctx, email);
  return { sessionToken };
}
