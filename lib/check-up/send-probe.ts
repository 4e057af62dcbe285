import type { ExecutionView } from "@/lib/deliveries/delivery-schemas";
import type { Egress } from "@/lib/egress/egress";
import { publicId } from "@/lib/ids/public-id";
import { newId } from "@/lib/ids/ulid";
import { CONFIG_LIFE_MS, type SendingConfig } from "@/lib/sending/sending-config";
import type { WireEvent } from "@/lib/wire/body";
import { maskResponse } from "@/lib/wire/masking";
import { headerName, PROFILES } from "@/lib/wire/profiles";
import { buildRequest, type OutboundRequest } from "@/lib/wire/request";
import { errorForStatus } from "@/lib/wire/verdict";

const LONGEST_WAIT_SECONDS = 20;

/** A test request, with the parts that a check may bend. */
export interface Probe {
  event: WireEvent;
  deliveryId: string;
  attempt: number;
  secrets: string[];
  ageSeconds?: number;
  nonce?: string;
}

export function nonceHeader({ profile, brand }: SendingConfig): string | undefined {
  const header = PROFILES[profile].headers.find(({ value }) => value === "nonce");
  return header && headerName(header, brand);
}

function buildProbe(config: SendingConfig, probe: Probe, executionId: string): OutboundRequest {
  const request = buildRequest({
    ...config,
    ...probe,
    deliveryId: publicId("delivery", probe.deliveryId),
    executionId: publicId("execution", executionId),
    now: new Date(Date.now() - (probe.ageSeconds ?? 0) * 1000),
  });
  const name = nonceHeader(config);
  if (name && probe.nonce) request.headers[name] = request.recorded.headers[name] = probe.nonce;
  return request;
}

/** One request, guarded and masked as a delivery's is. Whatever the answer, no other follows it. */
export async function sendProbe(egress: Egress, config: SendingConfig, probe: Probe): Promise<ExecutionView> {
  const id = newId();
  let request = buildProbe(config, probe, id);
  const unsent = {
    id,
    attempt: probe.attempt,
    url: request.recorded.url,
    requestHeaders: null,
    requestBody: null,
    statusCode: null,
    responseHeaders: null,
    responseBody: null,
    durationMs: 0,
    errorDetail: null,
    startedAt: new Date(),
  };
  if (request.body.length > config.maxBodyBytes) return { ...unsent, error: "body_too_large" };

  const { statusCode, headers, body, ...answer } = await egress.post({
    url: request.url,
    headers: request.headers,
    body: request.body,
    timeoutMs: Math.min(config.timeoutSeconds, LONGEST_WAIT_SECONDS) * 1000,
    toInbox: config.toInbox,
    headersForResend() {
      if (performance.now() - config.readAt < CONFIG_LIFE_MS) request = buildProbe(config, probe, id);
      return request.headers;
    },
  });
  const response = statusCode === null ? null : maskResponse({ headers, body }, request.sensitive);
  return {
    ...unsent,
    requestHeaders: request.recorded.headers,
    requestBody: request.body.toString(),
    statusCode,
    responseHeaders: response?.headers ?? null,
    responseBody: response && config.storeResponse ? response.body : null,
    durationMs: Math.round(answer.durationMs),
    error: statusCode === null ? answer.error : errorForStatus(statusCode),
    errorDetail: answer.errorDetail ?? null,
  };
}
