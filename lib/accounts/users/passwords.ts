import { hash, verify } from "@node-rs/argon2";
import { newToken } from "@/lib/foundation/encryption/tokens";
import { AppError, invalid } from "@/lib/foundation/errors";
import type { Settings } from "@/lib/foundation/settings/settings";

/** The same password, however a keyboard composed its accents and whatever a paste put around it. */
function canonical(password: string): string {
  return password.trim().normalize("NFKC");
}

export function hashPassword(password: string): Promise<string> {
  return hash(canonical(password));
}

export function requirePasswords({ passwords }: Settings): void {
  if (passwords) return;
  const message =
    "Passwords are turned off here, so use single sign-on. Without it, the operator can run `hookwright user sign-in-link`.";
  throw new AppError("forbidden", message, { code: "passwords_off" });
}

/** For a new account. With single sign-on it may have no password. */
export async function firstPasswordHash(settings: Settings, password: string | undefined): Promise<string | null> {
  if (password === undefined) {
    if (!settings.oidc) throw invalid({ password: "Required, unless single sign-on is set up." });
    return null;
  }
  requirePasswords(settings);
  return hashPassword(password);
}

let decoy: Promise<string> | undefined;

/** Takes as long with no account as with one, so that the time doesn't tell who has an account. */
export async function passwordMatches(passwordHash: string | null | undefined, password: string): Promise<boolean> {
  return verify(passwordHash ?? (await (decoy ??= hash(newToken()))), canonical(password));
}
