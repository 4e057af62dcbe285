import { z } from "zod";
import type { ActorContext, UserActor } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { redirectUri } from "@/lib/accounts/sso/discovery";
import { findAccount } from "@/lib/accounts/users/find-account";
import type { MySignIn } from "@/lib/accounts/users/user-schemas";
import { advisoryLock, type Transaction } from "@/lib/foundation/db/prisma";
import type { Services } from "@/lib/runtime/services";

export const signInPolicyInput = z.strictObject({ requireSecondFactor: z.boolean() });

export const signInPolicySchema = z
  .object({
    requireSecondFactor: z.boolean(),
    withoutSecondFactor: z.int().meta({ description: "How many accounts have a password and no second factor." }),
    passwords: z.boolean(),
    issuer: z.string().nullable().meta({ description: "Null without single sign-on." }),
    redirectUri: z.string(),
  })
  .meta({ id: "SignInPolicy" });

type SignInPolicy = z.output<typeof signInPolicySchema>;

async function isSecondFactorRequired(db: Transaction): Promise<boolean> {
  return (await db.signInPolicy.findFirst())?.requireSecondFactor ?? false;
}

export async function viewSignInPolicy({ db, settings }: Services): Promise<SignInPolicy> {
  return {
    requireSecondFactor: await isSecondFactorRequired(db),
    withoutSecondFactor: await db.user.count({
      where: { passwordHash: { not: null }, secondFactor: { isNot: { enrollingSessionId: null } } },
    }),
    passwords: settings.passwords,
    issuer: settings.oidc?.issuer ?? null,
    redirectUri: redirectUri(settings.publicUrl),
  };
}

export async function updateSignInPolicy(
  ctx: ActorContext,
  data: z.output<typeof signInPolicyInput>,
): Promise<SignInPolicy> {
  await ctx.db.$transaction(async (tx) => {
    await advisoryLock(tx, "sign-in-policy");
    if ((await isSecondFactorRequired(tx)) === data.requireSecondFactor) return;
    await tx.signInPolicy.upsert({ where: { id: true }, create: data, update: data });
    await audit(tx, ctx, `second_factor.${data.requireSecondFactor ? "required" : "made_optional"}`, null);
  });
  return viewSignInPolicy(ctx);
}

export async function describeMySignIn({ db, settings, actor }: ActorContext<UserActor>): Promise<MySignIn> {
  const { passwordHash = null, identity, secondFactor } = (await findAccount(db, { id: actor.userId })) ?? {};
  return {
    password: settings.passwords && passwordHash !== null,
    sso: !!identity,
    secondFactor: secondFactor ? { recoveryCodesLeft: secondFactor.recoveryCodeHashes.length } : null,
    secondFactorRequired: await isSecondFactorRequired(db),
  };
}
