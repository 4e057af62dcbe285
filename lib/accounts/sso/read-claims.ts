import { email as emailField } from "@/lib/foundation/schemas/fields";
import type { Identity } from "./link-identity";

type Claims = Record<string, unknown>;

export interface ProviderUser extends Identity {
  /** Null unless the provider vouches for it. */
  email: string | null;
  name: string | null;
}

/** Entra ID sends no `email_verified`. Its optional `xms_edov` says that the owner of the address's domain is verified. */
function verifiedEmail({ email, email_verified, xms_edov }: Claims): string | undefined {
  if (!/^(true|1)$/i.test(String(email_verified ?? xms_edov))) return undefined;
  // Lower case would turn a sign such as kelvin's into a letter, and so one address into another.
  if (typeof email !== "string" || email !== email.normalize()) return undefined;
  return emailField.safeParse(email).data;
}

/** A provider may put claims in either place. An address counts only where it stands beside its verification. */
export function readClaims(idToken: Claims, userinfo: Claims): ProviderUser {
  const name = idToken.name ?? userinfo.name;
  return {
    issuer: String(idToken.iss),
    subject: String(idToken.sub),
    email: verifiedEmail(idToken) ?? verifiedEmail(userinfo) ?? null,
    name: (typeof name === "string" && name.trim().slice(0, 100)) || null,
  };
}
