import { randomInt } from "node:crypto";
import { Secret, TOTP } from "otpauth";
import type { PublicContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { userAsAuthor, userAsTarget } from "@/lib/accounts/users/find-account";
import type { SecondFactor, User } from "@/lib/foundation/db/generated/client";
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { hashToken } from "@/lib/foundation/encryption/tokens";

const RECOVERY_CODES = 10;
/** Crockford's base 32, which has no letter that passes for a digit. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

/** A code without what typing, pasting or reading it off paper may add. */
function canonical(typed: string): string {
  const bare = typed.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
  return bare.toLowerCase().replace(/o/g, "0").replace(/[il]/g, "1");
}

/** A recovery code has 80 random bits, so a fast hash is enough. */
function hashOf(code: string): string {
  return hashToken(canonical(code)).toString("hex");
}

export function newRecoveryCodes(): { recoveryCodes: string[]; recoveryCodeHashes: string[] } {
  const group = (): string => Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
  const recoveryCodes = Array.from({ length: RECOVERY_CODES }, () => Array.from({ length: 4 }, group).join("-"));
  return { recoveryCodes, recoveryCodeHashes: recoveryCodes.map(hashOf) };
}

export function sealNewSecret(keyring: Keyring, id: string): Buffer<ArrayBuffer> {
  return keyring.seal(`second_factor:${id}`, new Secret().base32);
}

/** With the parameters that every authenticator app knows: SHA-1, 6 digits and 30 s. */
export function totpOf(keyring: Keyring, { id, sealedSecret }: SecondFactor, label?: string): TOTP {
  return new TOTP({ issuer: "Hookwright", label, secret: keyring.open(`second_factor:${id}`, sealedSecret) });
}

/** The time step that an app's code is for: this one, or for a clock that is off, the one before or after. */
export function stepOf(keyring: Keyring, factor: SecondFactor, typed: string): number | null {
  const token = canonical(typed);
  if (!/^\d{6}$/.test(token)) return null;
  const [totp, timestamp] = [totpOf(keyring, factor), Date.now()];
  const delta = totp.validate({ token, timestamp, window: 1 });
  return delta === null ? null : totp.counter({ timestamp }) + delta;
}

/** Whether the code is right and unused. One statement checks and spends it, so only one request can. */
export async function spendCode(ctx: PublicContext, user: User, factor: SecondFactor, typed: string): Promise<boolean> {
  const { id } = factor;
  const lastStep = stepOf(ctx.keyring, factor, typed);
  if (lastStep !== null) {
    const unused = { id, lastStep: { lt: lastStep } };
    return (await ctx.db.secondFactor.updateMany({ where: unused, data: { lastStep } })).count > 0;
  }
  const hash = hashOf(typed);
  return ctx.db.$transaction(async (tx) => {
    const spent = await tx.$executeRaw`
      update hookwright.second_factor set recovery_code_hashes = array_remove(recovery_code_hashes, ${hash})
      where id = ${id}::uuid and ${hash} = any(recovery_code_hashes)`;
    if (spent > 0) await audit(tx, userAsAuthor(user, ctx.address), "user.recovery_code_used", userAsTarget(user));
    return spent > 0;
  });
}
