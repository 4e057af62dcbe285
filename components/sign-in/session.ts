import { signIn, signOut } from "next-auth/react";
import { toast } from "sonner";

const REFUSALS: Record<string, string> = {
  invalid_credentials: "That e-mail and password don't match.",
  rate_limited: "Too many tries. Wait a few minutes, then try again.",
};

/** Only a path on this site: the address bar is anyone's to write. */
function ownAddress(next: string): string {
  const url = URL.parse(next, location.origin);
  return url?.origin === location.origin ? url.href : "/";
}

/** Signs in and loads `next`. We redirect for ourselves, since next-auth would leave the host that has the cookie. */
export async function startSession(email: string, password: string, next: string): Promise<void> {
  const result = await signIn("password", { email, password, redirect: false });
  if (!result.ok || result.error) {
    throw new Error(REFUSALS[result.code ?? ""] ?? "Signing in isn't possible just now. Try again in a moment.");
  }
  location.replace(ownAddress(next));
}

export async function endSession(): Promise<void> {
  try {
    await signOut({ redirect: false });
    location.assign("/sign-in");
  } catch {
    toast.error("The server can't be reached, so you are still signed in.");
  }
}
