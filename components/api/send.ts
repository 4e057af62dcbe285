import { toast } from "sonner";
import { isReadOnly } from "@/lib/foundation/schemas/read-only-calls";
import { ApiError } from "./api-error";

interface Change {
  key: string;
  body: string;
  replyWasLost: boolean;
}

/** The changes that have been sent and have had no answer. */
const unanswered = new Map<string, Change>();

/** Where a POST's reply was lost, until the next is sent there. */
const inDoubt = new Set<string>();

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function newKey(): string {
  return `console-${crypto.getRandomValues(new BigUint64Array(2)).join("-")}`;
}

/** The whole reply, or nothing if the connection broke or a proxy answered in the API's place. */
async function replyTo(request: Request): Promise<Response | undefined> {
  try {
    const response = await fetch(request);
    const text = await response.clone().text();
    return response.status < 500 || text.startsWith('{"error":{"code":') ? response : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The console's `fetch`. A change gets an idempotency key, and the same change gets the same key until an answer has
 * come, so that neither a lost reply nor a second click does it twice.
 */
export async function send(request: Request): Promise<Response> {
  const { method, url, headers } = request;
  const { pathname } = new URL(url);
  if (isReadOnly(method, pathname)) return fetch(request);

  const body = await request.text();
  // An edit supersedes the one before: after pause and resume, pause is a new change.
  const target = JSON.stringify([method, url, headers.get("Hookwright-Tenant")]);
  const name = method === "PATCH" ? target : target + body;
  const earlier = unanswered.get(name);
  if (inDoubt.delete(target) && !earlier) {
    throw new ApiError(
      409,
      "The try before, with other values, may have been done. Check that, or ask again to go ahead.",
    );
  }
  const change = earlier?.body === body ? earlier : { key: newKey(), body, replyWasLost: false };
  unanswered.set(name, change);
  headers.set("Idempotency-Key", change.key);

  const response = await replyTo(new Request(request, { body: body || null }));
  change.replyWasLost ||= !response || response.status >= 500;
  if (!response) {
    if (method === "POST") inDoubt.add(target);
    throw new ApiError(
      0,
      "No answer came, so this may have been done. Try again here, unchanged: it won't be done twice.",
    );
  }
  if (response.status < 500) unanswered.delete(name);
  const isRepeat = pathname.endsWith("/events") ? response.status === 200 : response.headers.has("Idempotent-Replayed");
  if (isRepeat && change.replyWasLost) toast.info("The earlier try had worked, so it wasn't done again.");
  return response;
}
