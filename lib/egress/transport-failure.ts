import type { TransportError } from "@/lib/wire/delivery-errors";

/** How far a request has come. */
export type Phase = "dns" | "connect" | "tls" | "response";

/** Details are our own sentences plus an error's code: a library's message might quote a credential. */
export interface TransportFailure {
  error: TransportError;
  errorDetail: string;
}

// It doesn't name the address, which would let a tenant read the operator's internal DNS.
export const BLOCKED: TransportFailure = {
  error: "blocked_private_address",
  errorDetail: "The host's address isn't public, and HOOKWRIGHT_ALLOW_CIDRS doesn't allow it.",
};

export const NOT_HTTP: TransportFailure = {
  error: "invalid_response",
  errorDetail: "The answer isn't HTTP/1.1, or its head is over 64 KiB.",
};

const UNKNOWN_AUTHORITY = "The certificate's authority isn't trusted, or its chain is incomplete.";
const NOT_TLS = "The port doesn't speak TLS. It may be serving plain HTTP.";

const TLS_FAULTS: Record<string, string> = {
  DEPTH_ZERO_SELF_SIGNED_CERT: "The certificate is self-signed.",
  SELF_SIGNED_CERT_IN_CHAIN: "The certificate comes from a self-signed authority that isn't trusted.",
  CERT_HAS_EXPIRED: "The certificate has expired.",
  CERT_NOT_YET_VALID: "The certificate isn't valid yet.",
  ERR_TLS_CERT_ALTNAME_INVALID: "The certificate is for another host name.",
  UNABLE_TO_VERIFY_LEAF_SIGNATURE: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT: UNKNOWN_AUTHORITY,
  UNABLE_TO_GET_ISSUER_CERT_LOCALLY: UNKNOWN_AUTHORITY,
  ERR_SSL_WRONG_VERSION_NUMBER: NOT_TLS,
  ERR_SSL_PACKET_LENGTH_TOO_LONG: NOT_TLS,
  EPROTO: "The TLS handshake failed. The port may be serving plain HTTP, or only a TLS version older than 1.2.",
};

const TIMEOUTS: Record<Phase, [TransportError, string]> = {
  dns: ["dns_failure", "The host name wasn't resolved"],
  connect: ["connect_timeout", "No connection was made"],
  tls: ["connect_timeout", "The TLS handshake didn't finish"],
  response: ["response_timeout", "No answer came"],
};

export function timeoutFailure(phase: Phase, timeoutMs: number): TransportFailure {
  const [error, what] = TIMEOUTS[phase];
  return { error, errorDetail: `${what} within ${timeoutMs / 1000} s.` };
}

export function isReset(code: string | undefined): boolean {
  return code === "ECONNRESET" || code === "EPIPE";
}

export function classifyFailure(phase: Phase, code: string): TransportFailure {
  const failure = (error: TransportError, errorDetail: string) => ({ error, errorDetail });

  if (phase === "dns") {
    const isUnknown = code === "ENOTFOUND" || code === "ENODATA";
    return failure("dns_failure", isUnknown ? "The host name has no address." : `The name server failed (${code}).`);
  }
  if (isReset(code)) {
    const when = phase === "response" ? "before an answer came" : "while it was being set up";
    return failure("connection_reset", `The connection was closed ${when}.`);
  }
  if (phase === "connect") {
    if (code === "ETIMEDOUT") return failure("connect_timeout", "The host didn't respond.");
    if (code === "ECONNREFUSED") return failure("connection_refused", "Nothing is listening on that port.");
    return failure("connection_refused", `The host couldn't be reached (${code}).`);
  }
  // Under TLS 1.3, a server that wants a client certificate objects only after our side of the handshake is done.
  if (phase === "tls" || code.startsWith("ERR_SSL_")) {
    return failure("tls_failure", TLS_FAULTS[code] ?? `The TLS handshake failed (${code}).`);
  }
  return failure("connection_reset", `The connection broke before an answer came (${code}).`);
}
