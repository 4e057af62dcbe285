import { toast } from "sonner";
import { ApiError } from "@/components/api/api-error";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";

const REFUSALS: Record<string, string> = {
  invalid_credentials: "That e-mail and password don't match.",
  rate_limited: "Too many tries. Wait a few minutes, then try again.",
};
const UNAVAILABLE = "The server can't be reached just now. Try again in a moment.";

/**
 * next-auth's own client takes a failed request for "nobody is signed in", reports a refused sign-out as done, and leaves
 * the page, with what was typed in it, when the server can't be reached.
 */
async function askAuth<Reply>(path: string, init?: RequestInit): Promise<Reply> {
  const response = await fetch(`/api/auth/${path}`, init).catch(() => null);
  if (!response?.ok) throw new Error(UNAVAILABLE);
  return (await response.json()) as Reply;
}

/** Answers with the code of the refusal, or null if it was done. */
async function postAuth(path: string, fields: Record<string, string> = {}): Promise<string | null> {
  const { csrfToken } = await askAuth<{ csrfToken: string }>("csrf");
  const { url } = await askAuth<{ url: string }>(path, {
    method: "POST",
    headers: { "X-Auth-Return-Redirect": "1" },
    body: new URLSearchParams({ ...fields, csrfToken }),
  });
  const outcome = new URL(url).searchParams;
  return outcome.get("code") ?? outcome.get("error");
}

async function isSignedIn(): Promise<boolean> {
  return (await askAuth("session")) !== null;
}

/** Only a path on this site: the address bar is anyone's to write. */
function ownAddress(next: string): string {
  const url = URL.parse(next, location.origin);
  return url?.origin === location.origin ? url.href : "/";
}

async function signInWithPassword(email: string, password: string): Promise<void> {
  const refusal = await postAuth("callback/password", { email, password });
  if (refusal) throw new Error(REFUSALS[refusal] ?? UNAVAILABLE);
}

/** Signs in and loads `next`. */
export async function startSession(email: string, password: string, next: string): Promise<void> {
  await signInWithPassword(email, password);
  location.replace(ownAddress(next));
}

export function isLinkGone(error: unknown): boolean {
  return error instanceof ApiError && "token" in error.fields;
}

/**
 * Calls `setPassword` and signs in with that password. If the reply is lost, or an earlier try has spent the link, signing
 * in shows whether it was set. False if it was set but signing in failed: the sign-in page is then loading.
 */
export async function setPasswordAndSignIn(
  setPassword: () => Promise<unknown>,
  email: string,
  password: string,
): Promise<boolean> {
  const signIn = (): Promise<boolean> =>
    signInWithPassword(email, password).then(
      () => true,
      () => false,
    );
  try {
    await setPassword();
  } catch (error) {
    const isUnanswered = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    if ((isUnanswered || isLinkGone(error)) && (await signIn())) return true;
    throw error;
  }
  if (await signIn()) return true;
  location.replace("/sign-in?password=set");
  return false;
}

/** For a page that anyone may open, where being signed out is no failure. */
export async function whoIsSignedIn(): Promise<Schemas["Me"] | null> {
  return (await isSignedIn()) ? dataOf(accountApi.GET("/me")) : null;
}

/** Leaves the page only once the server says that the session is over, whatever became of the request to end it. */
export async function endSession(next = "/sign-in"): Promise<void> {
  await postAuth("signout").catch(() => null);
  if (!(await isSignedIn().catch(() => true))) return location.assign(next);
  toast.error("Signing out failed, so you may still be signed in.", {
    id: "sign-out",
    duration: Infinity,
    action: { label: "Try again", onClick: () => void endSession(next) },
  });
}
