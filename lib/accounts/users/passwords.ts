import { hash, verify } from "@node-rs/argon2";
import { newToken } from "@/lib/foundation/encryption/tokens";

/** The same password, however a keyboard composed its accents and whatever a paste put around it. */
function canonical(password: string): string {
  return password.trim().normalize("NFKC");
}

export function hashPassword(password: string): Promise<string> {
  return hash(canonical(password));
}

let decoy: Promise<string> | undefined;

/** Takes as long with no account as with one, so that the time doesn't tell who has an account. */
export async function passwordMatches(passwordHash: string | undefined, password: string): Promise<boolean> {
  return verify(passwordHash ?? (await (decoy ??= hash(newToken()))), canonical(password));
}
