import { CONFIG_LIFE_MS } from "@/lib/configuration/config-life";
import type { AccessToken, OAuthClient } from "@/lib/egress/access-tokens";
import type { Egress } from "@/lib/egress/egress";
import { conflict } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId, newUlid } from "@/lib/foundation/ids/ulid";
import { buildBody, type WireEvent } from "@/lib/wire/body";
import { maskResponse } from "@/lib/wire/masking";
import { nonceOf } from "@/lib/wire/profiles/placeholders";
import { isInEnvelope, triesOlderSecret } from "@/lib/wire/profiles/profile";
import { buildRequest, type RequestInput } from "@/lib/wire/request";
import { errorForStatus } from "@/lib/wire/verdict";
import { blameCertificate } from "./blame-certificate";
import type { SendingConfig } from "./sending-config";

export interface Attempt {
  deliveryId: string;
  attempt: number;
  event: WireEvent;
  signal?: AbortSignal;
  /** What a refresh URL put into the data: the members' names, and the texts to mask if they are echoed. */
  refreshed?: { names: string[]; texts: string[] };
  /** What a transformation made, in place of the profile's body. Its headers count as fixed ones. */
  transformed?: { body: Buffer; contentType?: string; headers: Record<string, string> };
  /** For a check-up: a timestamp this far in the past, and a nonce that isn't new. */
  ageSeconds?: number;
  nonce?: string;
  /** And a transformed JSON body with whitespace that printing it again would lose. */
  hasOddSpacing?: boolean;
  /** For a check-up too: what to send in place of the OAuth 2 token, and that a 401 is no reason to renew it. */
  forgeToken?: (token: string) => string;
  expectsRefusal?: boolean;
  /** The token that an earlier request of this attempt carried, to be masked too. */
  refusedToken?: string;
}

/** An execution as a caller with `manage` sees it: nothing in it is secret but the URL and its echoes. */
export interface Execution {
  id: string;
  deliveryId: string;
  attempt: number;
  url: string;
  /** What it was sent with. */
  destination: Pick<SendingConfig, "url" | "urlId" | "urlSecrets" | "profile">;
  requestHeaders?: Record<string, string>;
  /** Set only for a transformed one, and empty if fresh fields went into it. */
  requestBody?: Buffer;
  refreshedMembers?: string[];
  statusCode: number | null;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
  durationMs: number;
  error: string | null;
  errorDetail?: string | null;
  startedAt: Date;
}

export interface AttemptResult {
  /** The refusals that came first, where a new token or older secrets were tried. */
  earlier?: Execution[];
  /** The execution that decides. */
  last: Execution;
  /** Of the last request, if it was sent. */
  sent?: { body: Buffer; nonce: string };
  retryAfter?: string;
  /** The rotated-out secret that signed the last request, if one did. */
  olderSecretId?: string;
}

const EMPTY = Buffer.alloc(0);

export function unsent(
  config: SendingConfig,
  { deliveryId, attempt }: Attempt,
  error: string,
  errorDetail: string,
): AttemptResult {
  const startedAt = new Date();
  const last = {
    id: newId(),
    deliveryId,
    attempt,
    url: config.url,
    destination: config,
    statusCode: null,
    durationMs: 0,
    error,
    errorDetail,
    startedAt,
  };
  return { last };
}

async function execute(
  egress: Egress,
  config: SendingConfig,
  given: Attempt,
  accessToken?: string,
): Promise<AttemptResult> {
  const { deliveryId, attempt, event, signal, refreshed, transformed, ageSeconds = 0, nonce } = given;
  const { profile, maxBodyBytes } = config;
  const id = newId();
  const now = new Date();
  const input: RequestInput & { event: WireEvent } = {
    profile,
    brand: config.brand,
    url: config.url,
    credentials: config.credentials,
    headers: transformed ? { ...config.headers, ...transformed.headers } : config.headers,
    contentType: transformed?.contentType,
    accessToken,
    secrets: config.secrets.map(({ value }) => value),
    deliveryId: publicId("delivery", deliveryId),
    executionId: publicId("execution", id),
    event,
    body: EMPTY,
    attempt,
    nonce,
    now: new Date(now.getTime() - ageSeconds * 1000),
  };
  const body = (input.body = transformed?.body ?? buildBody(profile, input));
  if (body.length > maxBodyBytes) {
    return unsent(
      config,
      given,
      "body_too_large",
      `The body has ${body.length} bytes, and the limit is ${maxBodyBytes}.`,
    );
  }
  let request = buildRequest(input);
  const answer = await egress.post({
    url: request.url,
    headers: request.headers,
    body: request.body,
    timeoutMs: config.timeoutSeconds * 1000,
    toInbox: config.toInbox,
    tls: config.tls,
    tenantId: config.tenantId,
    signal,
    headersForResend() {
      if (performance.now() - config.readAt >= CONFIG_LIFE_MS || isInEnvelope(profile, "nonce")) return request.headers;
      // The receiver may have seen the first copy, and would refuse its nonce.
      input.nonce = nonce ?? `nonce_${newUlid()}`;
      request = buildRequest(input);
      return request.headers;
    },
  });

  const { statusCode, headers, durationMs, errorDetail } = answer;
  // Nothing is stored of what a transformation made from fresh fields, and an echo of it may have a form that masking doesn't know.
  const isWithheld = transformed !== undefined && refreshed !== undefined;
  const storesBody = config.storeResponse && !isWithheld;
  if (isWithheld) {
    for (const [name, value] of Object.entries(request.recorded.headers)) {
      const isMade = name in transformed.headers || (value === transformed.contentType && value !== "application/json");
      if (isMade) delete request.recorded.headers[name];
    }
  }
  const response =
    statusCode === null
      ? null
      : maskResponse({ headers, body: storesBody ? answer.body : EMPTY }, [
          ...request.sensitive,
          ...(refreshed?.texts ?? []),
          ...(given.refusedToken ? [given.refusedToken] : []),
        ]);
  const last: Execution = {
    id,
    deliveryId,
    attempt,
    url: request.recorded.url,
    destination: config,
    requestHeaders: request.recorded.headers,
    requestBody: transformed && (isWithheld ? EMPTY : body),
    refreshedMembers: refreshed?.names,
    statusCode,
    responseHeaders: response?.headers,
    responseBody: storesBody ? response?.body : undefined,
    durationMs: Math.round(durationMs),
    error: statusCode === null ? answer.error : errorForStatus(statusCode),
    errorDetail,
    startedAt: now,
  };
  if (last.error && config.tls?.cert) blameCertificate(last, config.tls.cert);
  return { last, sent: { body, nonce: nonceOf(input) }, retryAfter: headers["retry-after"] };
}

/** Gives a fresh configuration for each further request, or null if sending has been stopped since. */
type ReadAgain = () => Promise<SendingConfig | null>;

function followedBy({ earlier = [], last }: AttemptResult, next: AttemptResult): AttemptResult {
  return { ...next, earlier: [...earlier, last] };
}

/** One request, with a token if it needs one. Fetching that takes time, so the configuration is then read again. */
async function executeWithToken(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
  fetched?: { key: string; token: AccessToken },
): Promise<(AttemptResult & { used?: [OAuthClient, AccessToken] }) | null> {
  const { oauth, unreadable } = config;
  if (unreadable) return unsent(config, attempt, "secret_unreadable", unreadable);
  if (!oauth) return execute(egress, config, attempt);

  // One that was fetched for this request is used however short its life, or this might never end.
  const token = egress.tokens.peek(oauth) ?? (fetched?.key === oauth.key ? fetched.token : undefined);
  if (token) {
    const result = await execute(egress, config, attempt, attempt.forgeToken?.(token.value) ?? token.value);
    token.wasAccepted ||= result.last.statusCode !== null && result.last.statusCode !== 401;
    return { ...result, used: [oauth, token] };
  }
  const answer = await egress.tokens.fetch(oauth);
  const current = await readAgain();
  if (!current) return null;
  if (!("error" in answer))
    return executeWithToken(egress, current, attempt, readAgain, { key: oauth.key, token: answer });
  if (current.oauth?.key !== oauth.key) return executeWithToken(egress, current, attempt, readAgain);
  return unsent(current, attempt, answer.error, answer.errorDetail);
}

/**
 * Signs with the live secrets and sends. After a 401 it sends once more with a new OAuth 2 token, if there is one to be
 * had. A receiver's failure is a value. `config` must be fresh. Null if sending was stopped before any request.
 */
export function sendRequest(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: () => Promise<SendingConfig>,
): Promise<AttemptResult>;
export function sendRequest(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
): Promise<AttemptResult | null>;
export async function sendRequest(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
): Promise<AttemptResult | null> {
  // Lanes wait meanwhile, so this refuses test events and check-ups.
  if (config.tenantStatus !== "ACTIVE")
    throw conflict("tenant_suspended", "Nothing is sent while the tenant is suspended.");

  const first = await executeWithToken(egress, config, attempt, readAgain);
  if (!first?.used || first.last.statusCode !== 401 || attempt.expectsRefusal) return first;
  const current = egress.tokens.drop(...first.used) && (await readAgain());
  const second =
    current && (await executeWithToken(egress, current, { ...attempt, refusedToken: first.used[1].value }, readAgain));
  return second ? followedBy(first, second) : first;
}

/** As `sendRequest`, and then with each older secret in turn, where the profile tries those after a refusal. */
export async function sendAttempt(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
): Promise<AttemptResult | null> {
  let result = await sendRequest(egress, config, attempt, readAgain);
  for (const secret of config.secrets.slice(1)) {
    if (!result || !triesOlderSecret(config.profile, result.last.statusCode)) break;
    const readWithSecret: ReadAgain = async () => {
      const current = await readAgain();
      return current?.secrets.some(({ id }) => id === secret.id) ? { ...current, secrets: [secret] } : null;
    };
    const current = await readWithSecret();
    const next = current && (await executeWithToken(egress, current, attempt, readWithSecret));
    if (next) result = { ...followedBy(result, next), olderSecretId: secret.id };
  }
  return result;
}
