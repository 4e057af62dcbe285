import type { TenantContext } from "@/lib/accounts/access/context";
import type { Webhook } from "@/lib/foundation/db/generated/client";
import type { FieldProblems } from "@/lib/foundation/errors";
import { callInSandbox } from "@/lib/foundation/sandbox/sandbox";
import { describeFailure } from "@/lib/foundation/sandbox/sandbox-protocol";
import { MASK } from "@/lib/wire/credentials";
import { DEFAULT_MAX_RETRIES, retryFieldOf } from "@/lib/wire/retry-policies";
import type { FixedHeaders } from "./fixed-headers";
import type { UpdateWebhookInput } from "./webhook-schemas";

type Bookkeeping =
  | "tenantId"
  | "firstProfile"
  | "urlId"
  | "headerNames"
  | "sealedHeaders"
  | "sealedTransform"
  | "createdAt"
  | "updatedAt"
  | "deletedAt";

/** A webhook as it would be saved. With no URL, it sends to its test inbox. */
export interface WebhookDraft extends Omit<Webhook, Bookkeeping> {
  url: string | null;
  headers: FixedHeaders;
  transform: string | null;
  authConfigIds: string[];
}

type Retry = Pick<WebhookDraft, "retryPolicy" | "maxRetries" | "retryDelays">;

function draftRetry(before: Retry, input: UpdateWebhookInput, problems: FieldProblems): Retry {
  const retryPolicy = input.retryPolicy ?? before.retryPolicy;
  const used = retryFieldOf(retryPolicy);
  for (const field of ["maxRetries", "retryDelays"] as const) {
    if (field !== used && (input[field] ?? null) !== null)
      problems[field] = `The ${retryPolicy} policy doesn't use this field.`;
  }
  if (used === "retryDelays" && !input.retryDelays && retryPolicy !== before.retryPolicy) {
    problems.retryDelays = "The CUSTOM policy needs its waits, in seconds. An empty list means no retry.";
  }
  const maxRetries = input.maxRetries === undefined ? before.maxRetries : input.maxRetries;
  return {
    retryPolicy,
    maxRetries: used === "maxRetries" ? (maxRetries ?? DEFAULT_MAX_RETRIES) : null,
    retryDelays: used === "retryDelays" ? (input.retryDelays ?? before.retryDelays) : [],
  };
}

function draftHeaders(before: FixedHeaders, given: FixedHeaders, problems: FieldProblems): FixedHeaders {
  const kept = new Map(Object.entries(before).map(([name, value]) => [name.toLowerCase(), value]));
  const headers = Object.entries(given).map(([name, typed]) => {
    const value = typed === MASK ? kept.get(name.toLowerCase()) : typed;
    if (value === undefined) problems[`headers.${name}`] = "Give this header's value: there is none to keep.";
    return [name, value ?? ""] as const;
  });
  return Object.fromEntries(headers);
}

/** Lays the input over what was there, and notes in `problems` each field that doesn't go with the rest. */
export function draftWebhook(before: WebhookDraft, input: UpdateWebhookInput, problems: FieldProblems): WebhookDraft {
  const { inbox, revision, secret, replaceSecret, ...fields } = input;
  const draft: WebhookDraft = {
    ...before,
    ...fields,
    ...draftRetry(before, input, problems),
    url: inbox ? null : (input.url ?? before.url),
    headers: draftHeaders(before.headers, input.headers ?? before.headers, problems),
    disabledReason: (input.status ?? before.status) === "DISABLED" ? before.disabledReason : null,
  };

  if (inbox && input.url) problems.url = "Give a URL or choose a test inbox, not both.";
  if (draft.url !== null) return draft;
  if (inbox === false) {
    problems.url = "Required, unless inbox is true.";
  } else {
    if (draft.authConfigIds.length > 0) problems.authConfigIds = "A test inbox takes no auth configs.";
    if (Object.keys(draft.headers).length > 0) problems.headers = "A test inbox takes no extra headers.";
  }
  return draft;
}

async function destinationProblems({ egress, actor }: TenantContext, url: string | undefined): Promise<FieldProblems> {
  const problem = url && (await egress.destinationProblem(url));
  if (!problem) return {};
  // The usual advice names a setting and a command, which are the operator's.
  const forCustomer =
    "This URL leads to an address that isn't public. Use one that the internet can reach, or a test inbox.";
  return { url: actor.kind === "portal" ? forCustomer : problem };
}

/** Only its syntax: none of it is run. */
async function transformProblems({ tenant }: TenantContext, source: string | null | undefined): Promise<FieldProblems> {
  const result = source ? await callInSandbox(tenant.id, { source, input: null }) : null;
  return result && "failure" in result ? { transform: describeFailure(result.failure) } : {};
}

/** Waits for DNS and the sandbox, so it is called before the transaction. */
export async function inputProblems(
  ctx: TenantContext,
  { url, transform }: UpdateWebhookInput,
): Promise<FieldProblems> {
  return { ...(await destinationProblems(ctx, url)), ...(await transformProblems(ctx, transform)) };
}
