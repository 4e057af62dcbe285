// How an execution is stored: with its headers packed, and its URL kept out of the database's clear text.
import type { Keyring } from "@/lib/foundation/encryption/keyring";
import { echoesAny, maskResponse } from "@/lib/wire/masking";
import type { Execution } from "./attempt";
import { packHeaders } from "./stored-headers";

export interface Response {
  responseHeaders?: Record<string, string> | null;
  responseBody?: string | null;
}

export interface StoredResponse extends Response {
  /** In hex. Set only if the others had an echo masked. */
  sealedResponse?: string;
}

export interface StoredExecution
  extends
    Omit<Execution, "url" | "destination" | "requestHeaders" | "requestBody" | keyof Response>,
    Omit<StoredResponse, "responseHeaders"> {
  requestHeaders: string | undefined;
  /** In hex. */
  requestBody: string | undefined;
  responseHeaders: string | undefined;
  urlId: string | null;
  urlSuffix: string;
  profileRef: string;
}

/** Null unless the response echoes the URL. Then the echo is masked, and the response as it came is encrypted. */
export function sealUrlEchoes(
  keyring: Keyring,
  { id, responseHeaders, responseBody }: Response & { id: string },
  urlSecrets: string[],
): StoredResponse | null {
  const body = responseBody ?? "";
  if (!responseHeaders || !echoesAny({ headers: responseHeaders, body }, urlSecrets)) return null;
  const masked = maskResponse({ headers: responseHeaders, body: Buffer.from(body) }, urlSecrets);
  const whole = JSON.stringify({ responseHeaders, responseBody: responseBody ?? null });
  return {
    responseHeaders: masked.headers,
    responseBody: responseBody && masked.body,
    sealedResponse: keyring.seal(`webhook_execution:${id}`, whole).toString("hex"),
  };
}

export function openResponse(keyring: Keyring, id: string, sealedResponse: Uint8Array): Response {
  return JSON.parse(keyring.open(`webhook_execution:${id}`, sealedResponse)) as Response;
}

/** Field by field: a spread would double its time, and it runs for every request. */
export function toStoredExecution(keyring: Keyring, execution: Execution): StoredExecution {
  const { url, destination } = execution;
  const sealed = sealUrlEchoes(keyring, execution, destination.urlSecrets);
  const response = sealed ?? execution;
  return {
    id: execution.id,
    deliveryId: execution.deliveryId,
    attempt: execution.attempt,
    urlId: destination.urlId,
    urlSuffix: destination.urlId === null ? url : url.slice(destination.url.length),
    profileRef: destination.profile.ref,
    requestHeaders: packHeaders(execution.requestHeaders),
    requestBody: execution.requestBody?.toString("hex"),
    refreshedMembers: execution.refreshedMembers,
    statusCode: execution.statusCode,
    responseHeaders: packHeaders(response.responseHeaders),
    responseBody: response.responseBody,
    sealedResponse: sealed?.sealedResponse,
    durationMs: execution.durationMs,
    error: execution.error,
    errorDetail: execution.errorDetail,
    startedAt: execution.startedAt,
  };
}
