import { CONFIG_LIFE_MS } from "@/lib/configuration/config-life";
import type { Egress } from "@/lib/egress/egress";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId, newUlid } from "@/lib/foundation/ids/ulid";
import { buildBody, type WireEvent } from "@/lib/wire/body";
import { maskResponse } from "@/lib/wire/masking";
import { nonceOf } from "@/lib/wire/profiles/placeholders";
import { isInEnvelope } from "@/lib/wire/profiles/profile";
import { buildRequest, type RequestInput } from "@/lib/wire/request";
import { errorForStatus } from "@/lib/wire/verdict";
import { unsent, type Attempt, type AttemptResult, type Execution } from "./attempt";
import { blameCertificate } from "./blame-certificate";
import type { SendingConfig } from "./sending-config";

const EMPTY = Buffer.alloc(0);

/** Builds, signs and posts one request, and masks its answer. */
export async function execute(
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
