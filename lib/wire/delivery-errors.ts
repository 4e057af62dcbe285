export const NETWORK_ERRORS = [
  "connect_timeout",
  "response_timeout",
  "connection_refused",
  "connection_reset",
  "dns_failure",
  "tls_failure",
  "invalid_response",
  "client_certificate_refused",
  "proxy_failure",
] as const;

/** Every code but `http_<status>` and those that a refresh service names. */
export const DELIVERY_ERRORS = [
  ...NETWORK_ERRORS,
  "blocked_private_address",
  "redirect_refused",
  "body_too_large",
  "endpoint_unavailable",
  "payload_not_ready",
  "secret_unreadable",
  "schema_mismatch",
  "data_erased",
  "transform_failed",
  "token_refused",
  "token_unavailable",
] as const;

type DeliveryError = (typeof DELIVERY_ERRORS)[number];
export type TransportError = (typeof NETWORK_ERRORS)[number] | "blocked_private_address";

export interface Explanation {
  cause: string;
  fix: string;
}

const BY_CODE: Record<DeliveryError, Explanation> = {
  connect_timeout: {
    cause: "No connection to the receiver was made before the timeout.",
    fix: "Check the URL's host and port, and that no firewall drops traffic from this server.",
  },
  response_timeout: {
    cause: "The receiver took the connection but didn't answer before the timeout.",
    fix: "Answer 2xx first and do the work afterwards, or raise the webhook's timeout. The receiver may have handled the event.",
  },
  connection_refused: {
    cause: "Nothing accepted a connection at the receiver's address and port.",
    fix: "Check that the receiver is running and listens on the URL's port.",
  },
  connection_reset: {
    cause: "The receiver closed the connection without answering.",
    fix: "Look for a crash or restart in the logs of the receiver and of any proxy before it.",
  },
  dns_failure: {
    cause: "The URL's host name couldn't be resolved to an address.",
    fix: "Check its spelling, and that it has an A or AAAA record.",
  },
  tls_failure: {
    cause: "No secure connection could be made, usually because of the receiver's certificate.",
    fix: "Serve a current certificate for this host name, with its whole chain, from an authority that this server trusts. For a private authority, give the webhook its CA certificate.",
  },
  invalid_response: {
    cause: "The receiver's answer wasn't valid HTTP.",
    fix: "Check that the URL's port belongs to a web server, and that its response headers are well formed.",
  },
  client_certificate_refused: {
    cause:
      "The receiver demands a client certificate, and the webhook has none, an expired one or one that it refuses.",
    fix: "Give the webhook a client certificate (an MTLS auth config) that is current, has its whole chain, and comes from an authority that the receiver trusts.",
  },
  proxy_failure: {
    cause: "This server's outgoing proxy is down or refused the connection, so the receiver was never reached.",
    fix: "The receiver needs no change. Whoever runs this server should check the proxy, its credentials and the ports that it allows.",
  },
  blocked_private_address: {
    cause: "The URL leads to an address that isn't public, so this attempt made no request.",
    fix: "Use a public address, or have this range allowed on the server.",
  },
  redirect_refused: {
    cause: "The receiver answered with a redirect, and redirects are never followed.",
    fix: "Set the webhook's URL to the final address. A missing slash or www, or a sign-in page, is the usual reason.",
  },
  body_too_large: {
    cause: "The body is larger than the webhook allows, so it wasn't sent.",
    fix: "Raise the webhook's largest body size (maxBodyBytes) and replay, or publish a link in place of the content.",
  },
  endpoint_unavailable: {
    cause: "The webhook was disabled or deleted before this could be delivered.",
    fix: "Enable the webhook, then replay its dead letters.",
  },
  payload_not_ready: {
    cause: "The event type's refresh URL didn't supply the fresh fields, so this attempt made no request.",
    fix: "Check that the refresh URL answers 200 with a JSON object within 5 seconds.",
  },
  secret_unreadable: {
    cause: "One of the webhook's stored secrets is damaged and can't be decrypted, so nothing can be sent.",
    fix: "Replace its signing secret, or the auth config, header or URL that the attempt names. Then use Recover.",
  },
  schema_mismatch: {
    cause: "The event's data doesn't fit the schema of its type, so it wasn't sent.",
    fix: "The attempt names the field. Publish the event again with data that fits, or correct the schema and replay.",
  },
  data_erased: {
    cause:
      "The event's data was erased before this was delivered. Only a request that was already in flight can have arrived.",
    fix: "It can't be replayed. If the receiver still needs to know, publish a new event.",
  },
  transform_failed: {
    cause:
      "The webhook's transformation threw an error, passed a limit or returned something that can't be sent, so no request was made.",
    fix: "The attempt has the message and line. Correct the function, preview it against this event, then replay.",
  },
  token_refused: {
    cause: "The OAuth 2 token URL gave no usable token, so the request wasn't sent.",
    fix: "The attempt has its answer. Check the auth config's token URL, client ID, secret, scope and audience, and whether the server takes the credentials in the header or the body.",
  },
  token_unavailable: {
    cause: "The OAuth 2 token URL couldn't be reached or failed, so the request wasn't sent.",
    fix: "Check the auth config's token URL, and that its server is running. Each retry needs a token.",
  },
};

const BY_STATUS: Record<string, Explanation> = {
  401: {
    cause: "The receiver didn't accept the signature or credentials",
    fix: "Check that it has the current secret and verifies the raw body, and that the auth configs are current.",
  },
  403: {
    cause: "The receiver, or a firewall before it, forbade the request",
    fix: "Check the secret and auth configs, and exempt this path from CSRF and bot protection.",
  },
  404: { cause: "The receiver has nothing at this path", fix: "Check the URL's path, and that its route is deployed." },
  405: {
    cause: "The receiver doesn't accept POST at this path",
    fix: "Let the route accept POST, or correct the URL.",
  },
  408: { cause: "The receiver gave up waiting for the request", fix: "Check its load and its read timeout." },
  410: {
    cause: "The receiver says that this URL is gone for good",
    fix: "Give the webhook a working URL and make sure that it is enabled, or delete it.",
  },
  413: { cause: "The receiver found the body too large", fix: "Raise the body limit of the receiver and its proxy." },
  429: {
    cause: "The receiver asked for fewer requests",
    fix: "Set a rate limit on the webhook, or lower its concurrency.",
  },
  502: {
    cause: "A proxy got no valid answer from the receiver",
    fix: "Check that the application behind it is running.",
  },
  503: {
    cause: "The receiver is overloaded or down for maintenance",
    fix: "Bring it back, then replay any dead letters.",
  },
  504: { cause: "A proxy gave up waiting for the receiver", fix: "Answer 2xx first and do the work afterwards." },
};

const REFUSED: Explanation = {
  cause: "The receiver refused the request",
  fix: "Look for the reason in its response or logs, and check that it expects this profile's body and headers.",
};
const FAILED: Explanation = {
  cause: "The receiver failed while handling the request",
  fix: "Look for the error in its logs at this time, then replay any dead letters.",
};

export function explainError(code: string): Explanation {
  if (Object.hasOwn(BY_CODE, code)) return BY_CODE[code as DeliveryError];

  const status = /^http_(\d+)$/.exec(code)?.[1];
  if (status) {
    const { cause, fix } = BY_STATUS[status] ?? (status.startsWith("4") ? REFUSED : FAILED);
    return { cause: `${cause} (HTTP ${status}).`, fix };
  }
  return {
    cause: `The event type's refresh URL said that the payload isn't ready (${code}), so this attempt made no request.`,
    fix: "Each retry asks again. If it lasts, look up this code in the service behind the refresh URL.",
  };
}
