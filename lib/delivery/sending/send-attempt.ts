import { CONFIG_LIFE_MS } from "@/lib/configuration/config-life";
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
  /** The refusals that came first, where older secrets were tried. */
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
  secrets: SendingConfig["secrets"],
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
    secrets: secrets.map(({ value }) => value),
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
  const response =
    statusCode === null
      ? null
      : maskResponse({ headers, body: config.storeResponse ? answer.body : EMPTY }, [
          ...request.sensitive,
          ...(refreshed?.texts ?? []),
        ]);
  const last: Execution = {
    id,
    deliveryId,
    attempt,
    url: request.recorded.url,
    destination: config,
    requestHeaders: request.recorded.headers,
    requestBody: transformed && (refreshed ? EMPTY : body),
    refreshedMembers: refreshed?.names,
    statusCode,
    responseHeaders: response?.headers,
    responseBody: config.storeResponse ? response?.body : undefined,
    durationMs: Math.round(durationMs),
    error: statusCode === null ? answer.error : errorForStatus(statusCode),
    errorDetail,
    startedAt: now,
  };
  return { last, sent: { body, nonce: nonceOf(input) }, retryAfter: headers["retry-after"] };
}

/**
 * Signs and sends one attempt. A receiver's failure is a value. `config` must be fresh, and `readAgain` gives a fresh
 * one for each further request, or null if sending has been stopped since.
 */
export async function sendAttempt(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: () => Promise<SendingConfig | null>,
): Promise<AttemptResult> {
  // Lanes wait meanwhile, so this refuses test events and check-ups.
  if (config.tenantStatus !== "ACTIVE")
    throw conflict("tenant_suspended", "Nothing is sent while the tenant is suspended.");
  if (config.unreadable) return unsent(config, attempt, "secret_unreadable", config.unreadable);

  let result = await execute(egress, config, attempt, config.secrets);
  for (const secret of config.secrets.slice(1)) {
    if (!triesOlderSecret(config.profile, result.last.statusCode)) break;
    const current = await readAgain();
    if (!current?.secrets.some(({ id }) => id === secret.id)) continue;
    const next = await execute(egress, current, attempt, [secret]);
    result = { ...next, earlier: [...(result.earlier ?? []), result.last], olderSecretId: secret.id };
  }
  return result;
}
