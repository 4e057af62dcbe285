import type { Prisma, SigningSecret } from "@/lib/foundation/db/generated/client";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { unlessUnreadable, type Keyring } from "@/lib/foundation/encryption/keyring";
import type { Profile } from "@/lib/wire/profiles/profile";
import { ambiguityProblem, secretPrefix, secretProblem } from "@/lib/wire/secret-formats";
import { openSigningSecret } from "./signing-secrets";

function misfit(profile: Profile, { publicKey }: SigningSecret, value: string): string | null {
  if (!publicKey) {
    if (profile.secret?.isKeyPair) return "It is a shared secret, and the profile signs with a key pair.";
    return secretProblem(profile, value) ?? ambiguityProblem(profile, value);
  }
  return profile.secret?.isKeyPair ? null : "It is a key pair, and the profile doesn't sign with one.";
}

/**
 * Brings the live secrets of these webhooks under another profile. Answers with the first that doesn't fit it, and then
 * the transaction must not commit.
 */
export async function refitSecrets(
  tx: Transaction,
  keyring: Keyring,
  webhook: Prisma.WebhookWhereInput,
  profile: Profile,
): Promise<{ webhookId: string; problem: string } | undefined> {
  const live = { webhook, OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] };
  const [ids, prefixes]: [string[], string[]] = [[], []];
  for (const secret of await tx.signingSecret.findMany({ where: live })) {
    const value = unlessUnreadable<string | null>(
      () => openSigningSecret(keyring, secret),
      () => null,
    );
    if (value === null) continue;
    const problem = misfit(profile, secret, value);
    if (problem) return { webhookId: secret.webhookId as string, problem };
    // What was hidden of a secret stays hidden.
    const prefix = secretPrefix(profile, value);
    if (prefix === secret.prefix || (!secret.publicKey && prefix.length > secret.prefix.length)) continue;
    ids.push(secret.id);
    prefixes.push(prefix);
  }
  await tx.$executeRaw`
    update hookwright.signing_secret s set prefix = given.prefix
    from unnest(${ids}::uuid[], ${prefixes}::text[]) as given(id, prefix) where s.id = given.id`;
  if (profile.secret?.revealable === false) {
    await tx.signingSecret.updateMany({ where: { webhook, publicKey: null }, data: { revealable: false } });
  }
  return undefined;
}
