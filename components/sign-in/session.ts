import { getSession, signIn, signOut } from "next-auth/react";
import { toast } from "sonner";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

const REFUSALS: Record<string, string> = {
  invalid_credentials: "That e-mail and password don't match.",
  rate_limited: "Too many tries. Wait a few minutes, then try again.",
};
const UNAVAILABLE = "Signing in isn't possible just now. Try again in a moment.";

/**
 * We redirect for ourselves, since next-auth would leave the host that has the cookie. Without a `redirectTo` it would
 * keep this page's address, and so a link's token, in a cookie.
 */
const STAY = { redirect: false, redirectTo: "/" } as const;

/** Only a path on this site: the address bar is anyone's to write. */
function ownAddress(next: string): string {
  const url = URL.parse(next, location.origin);
  return url?.origin === location.origin ? url.href : "/";
}

export async function signInWithPassword(email: string, password: string): Promise<void> {
  const result = await signIn("password", { email, password, ...STAY });
  if (!result.ok || result.error) throw new Error(REFUSALS[result.code ?? ""] ?? UNAVAILABLE);
}

/** Signs in and loads `next`. */
export async function startSession(email: string, password: string, next: string): Promise<void> {
  await signInWithPassword(email, password);
  location.replace(ownAddress(next));
}

/** Spends a portal link. False if it was used or has expired. */
export async function signInWithPortalLink(token: string): Promise<boolean> {
  const result = await signIn("portal-link", { token, ...STAY });
  if (result.code === "link_gone") return false;
  if (!result.ok || result.error) throw new Error(UNAVAILABLE);
  return true;
}

/** For a page that anyone may open, where being signed out is no failure. */
export async function whoIsSignedIn(): Promise<Schemas["Me"] | null> {
  return (await getSession({ broadcast: false })) && dataOf(accountApi.GET("/me"));
}

export async function endSession(next = "/sign-in"): Promise<void> {
  try {
    await signOut(STAY);
    location.assign(next);
  } catch {
    toast.error("The server can't be reached, so you are still signed in.");
  }
}
