import type { TransportError } from "@/lib/wire/delivery-errors";

/** How far a request has come. */
export type Phase = "dns" | "proxy" | "connect" | "tls" | "response";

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
const NO_AGREEMENT = "The receiver ended the handshake. It may demand a client certificate, or other ciphers.";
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
  "ERR_SSL_SSL/TLS_ALERT_HANDSHAKE_FAILURE": NO_AGREEMENT,
  ERR_SSL_SSLV3_ALERT_HANDSHAKE_FAILURE: NO_AGREEMENT,
  ERR_SSL_WRONG_VERSION_NUMBER: NOT_TLS,
  ERR_SSL_PACKET_LENGTH_TOO_LONG: NOT_TLS,
  EPROTO: "The TLS handshake failed. The port may be serving plain HTTP, or only a TLS version older than 1.2.",
};

/** By the end of the code of the alert that a receiver sends. How it starts depends on the version of OpenSSL. */
const CLIENT_CERTIFICATE_ALERTS: Record<string, string> = {
  CERTIFICATE_REQUIRED: "The receiver demands a client certificate.",
  UNKNOWN_CA: "The receiver doesn't trust the client certificate's authority, or its chain is incomplete.",
  CERTIFICATE_EXPIRED: "The receiver says that the client certificate has expired.",
  CERTIFICATE_REVOKED: "The receiver says that the client certificate was revoked.",
  UNSUPPORTED_CERTIFICATE: "The receiver doesn't take this kind of certificate from a client.",
  BAD_CERTIFICATE: "The receiver got no client certificate that it accepts.",
  CERTIFICATE_UNKNOWN: "The receiver got no client certificate that it accepts.",
};

const TIMEOUTS: Record<Phase, [TransportError, string]> = {
  dns: ["dns_failure", "The host name wasn't resolved"],
  proxy: ["proxy_failure", "The proxy wasn't reached"],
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

const failure = (error: TransportError, errorDetail: string): TransportFailure => ({ error, errorDetail });

/** A proxy that tried the receiver in vain answers 5xx: tinyproxy 500, Squid 503, others 502 or 504. */
export function tunnelRefusal(status: number): TransportFailure {
  if (status === 504) return failure("connect_timeout", "The host didn't respond to the proxy.");
  if ([500, 502, 503].includes(status)) {
    return failure("connection_refused", `The proxy couldn't connect to the host (HTTP ${status}).`);
  }
  const what = status === 407 || status === 401 ? "didn't accept this server's credentials" : "refused the tunnel";
  return failure("proxy_failure", `The proxy ${what} (HTTP ${status}).`);
}

export function classifyFailure(phase: Phase, code: string): TransportFailure {
  if (phase === "proxy") return failure("proxy_failure", `The proxy couldn't be reached, or gave no answer (${code}).`);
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
    const alert = CLIENT_CERTIFICATE_ALERTS[code.split("_ALERT_")[1] ?? ""];
    if (alert) return failure("client_certificate_refused", alert);
    return failure("tls_failure", TLS_FAULTS[code] ?? `The TLS handshake failed (${code}).`);
  }
  return failure("connection_reset", `The connection broke before an answer came (${code}).`);
}
