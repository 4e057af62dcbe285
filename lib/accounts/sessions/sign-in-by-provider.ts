import type { PublicContext } from "@/lib/accounts/access/context";
import { acceptAllInvitations } from "@/lib/accounts/members/accept-invitation";
import { newId } from "@/lib/foundation/ids/ulid";
import { openSession } from "./open-session";
import type { SignInResult } from "./sign-in";
import { createSignInLink } from "./sign-in-links";
import { findAccount, lockAccount, type Account } from "@/lib/accounts/users/find-account";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { linkIdentity } from "@/lib/accounts/sso/link-identity";
import type { ProviderUser } from "@/lib/accounts/sso/read-claims";

async function belongsHere(tx: Transaction, { id, email, isOperator }: Account): Promise<boolean> {
  return (
    isOperator ||
    (await tx.member.count({ where: { userId: id } })) > 0 ||
    (await tx.invitation.count({ where: { email, expiresAt: { gt: new Date() } } })) > 0
  );
}

/** For somebody whom the provider has signed in. `linkUrl` is where an account that has a password asks for it. */
export async function signInByProvider(
  ctx: PublicContext,
  person: ProviderUser,
): Promise<SignInResult | { linkUrl: string }> {
  const { issuer, subject, email, name } = person;
  const linked = await findAccount(ctx.db, { identity: { issuer, subject } });
  let userId = linked?.id;
  if (!userId) {
    if (email === null) return { refusal: "email_unverified" };
    userId =
      (await findAccount(ctx.db, { email }))?.id ??
      (await acceptAllInvitations(ctx, { id: newId(), email, name: name ?? email }));
  }
  if (!userId) return { refusal: "not_invited" };
  // Somebody who was removed and invited again would otherwise get in, and find no tenant.
  if (linked?.email === email && (await ctx.db.member.count({ where: { userId } })) === 0) {
    await acceptAllInvitations(ctx, linked);
  }

  return ctx.db.$transaction(async (tx) => {
    const account = await lockAccount(tx, userId);
    const { identity } = account;
    if (!(await belongsHere(tx, account))) {
      return { refusal: email === null || email === account.email ? "not_invited" : "old_address" };
    }
    if (identity) {
      if (identity.issuer !== issuer || identity.subject !== subject) return { refusal: "other_identity" };
    } else {
      // It was unlinked just now, and no e-mail has matched it.
      if (linked) return { refusal: "sso_failed" };
      if (account.passwordHash !== null) return { linkUrl: await createSignInLink(tx, ctx, account.id, person) };
      await linkIdentity(tx, ctx, account, person);
    }
    return { sessionToken: await openSession(tx, account.id, "sso") };
  });
}
