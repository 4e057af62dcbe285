import { toast } from "sonner";
import { ApiError } from "@/components/api/api-error";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { SIGN_IN_REFUSALS, type SignInRefusal } from "@/lib/accounts/sessions/refusals";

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

/** Answers with where next-auth would send the browser. */
async function postAuth(path: string, fields: Record<string, string> = {}): Promise<URL> {
  const { csrfToken } = await askAuth<{ csrfToken: string }>("csrf");
  const { url } = await askAuth<{ url: string }>(path, {
    method: "POST",
    headers: { "X-Auth-Return-Redirect": "1" },
    // Without a callback URL, next-auth would answer with the one that it last kept.
    body: new URLSearchParams({ callbackUrl: "/", ...fields, csrfToken }),
  });
  return new URL(url);
}

/** The refusal that next-auth or the server has put in an address. */
export function refusalIn(query: URLSearchParams): SignInRefusal | undefined {
  const code = query.get("error") === "OAuthCallbackError" ? "provider_refused" : (query.get("code") ?? "");
  return Object.hasOwn(SIGN_IN_REFUSALS, code) ? (code as SignInRefusal) : undefined;
}

const FIELD_OF: Partial<Record<SignInRefusal, string>> = { invalid_code: "code", link_gone: "token" };

function throwIfRefused({ searchParams }: URL): void {
  const refusal = refusalIn(searchParams);
  if (refusal) {
    const [message, field] = [SIGN_IN_REFUSALS[refusal], FIELD_OF[refusal]];
    throw new ApiError(422, message, field ? { [field]: message } : {}, refusal);
  }
  if (searchParams.has("error")) throw new Error(UNAVAILABLE);
}

/** The password was right, and the account has a second factor. */
export function needsCode(error: unknown): boolean {
  return error instanceof ApiError && error.code === "code_required";
}

async function isSignedIn(): Promise<boolean> {
  return (await askAuth("session")) !== null;
}

/** Only a path on this site: the address bar is anyone's to write. */
export function ownAddress(next: string): string {
  const url = URL.parse(next, location.origin);
  return url?.origin === location.origin ? url.href : "/";
}

/** Signs in and loads `next`. */
export async function startSession(
  by: "password" | "link",
  fields: Record<string, string>,
  next: string,
): Promise<void> {
  throwIfRefused(await postAuth(`callback/${by}`, fields));
  location.replace(ownAddress(next));
}

/** Leaves for the single sign-on provider, which sends the browser back to `next`. */
export async function goToProvider(next: string): Promise<void> {
  const { pathname, search } = new URL(ownAddress(next), location.origin);
  const url = await postAuth("signin/sso", { callbackUrl: pathname + search });
  throwIfRefused(url);
  location.assign(url);
}

export function isLinkGone(error: unknown): boolean {
  return error instanceof ApiError && "token" in error.fields;
}

/**
 * Calls `setPassword` and signs in with that password. If the reply is lost, or an earlier try has spent the link, signing
 * in shows whether it was set. False if it was set but signing in failed,
 * or takes a code: the sign-in page is then loading.
 */
export async function setPasswordAndSignIn(
  setPassword: () => Promise<unknown>,
  email: string,
  password: string,
): Promise<boolean> {
  const signIn = (): Promise<"done" | "needs code" | "failed"> =>
    postAuth("callback/password", { email, password })
      .then(throwIfRefused)
      .then(
        () => "done",
        (error: unknown) => (needsCode(error) ? "needs code" : "failed"),
      );
  const outcome = await setPassword().then(signIn, async (error: unknown) => {
    const isUnanswered = error instanceof ApiError && (error.status === 0 || error.status >= 500);
    const tried = isUnanswered || isLinkGone(error) ? await signIn() : "failed";
    if (tried === "failed") throw error;
    return tried;
  });
  if (outcome === "done") return true;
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
