/** How a request to a source can end: the status that it is answered with, and what to tell the admin. */
export const OUTCOMES = {
  published: { status: 200, explanation: "The request verified, and its events were published." },
  duplicate: { status: 200, explanation: "The request verified, but all that it held was known already." },
  handshake: { status: 200, explanation: "The verify token matched, and the challenge was answered." },
  address_not_allowed: {
    status: 403,
    explanation:
      "The sender's address isn't on the source's allow-list. If it is a proxy's address, the operator must name that proxy in HOOKWRIGHT_TRUSTED_PROXIES.",
  },
  too_large: { status: 413, explanation: "The body is larger than 5 MiB." },
  too_many_fields: { status: 413, explanation: "The form has more than 10,000 fields." },
  method_not_allowed: { status: 405, explanation: "This source takes its events by POST." },
  missing_signature: { status: 401, explanation: "The request carries no signature." },
  bad_signature: {
    status: 401,
    explanation: "The signature doesn't match. The sender has another key than this source, or the body was changed.",
  },
  bad_url_signature: {
    status: 401,
    explanation:
      "The signature doesn't match. Check the auth token, and that Twilio has exactly this source's URL, which it signs too.",
  },
  bad_shared_key_signature: {
    status: 401,
    explanation:
      "Twilio signed with a shared key, and the signature doesn't match. Give this source that key's secret as its shared key, and check that Twilio has exactly this source's URL.",
  },
  unknown_algorithm: { status: 401, explanation: "The signature's algorithm is neither HMAC_SHA1 nor HMAC_SHA256." },
  body_not_signed: {
    status: 401,
    explanation: "The signature doesn't cover the body: it is no form, and the URL has no bodySHA256 that matches it.",
  },
  bad_timestamp: { status: 400, explanation: "The timestamp is missing, or isn't a whole number of Unix seconds." },
  stale_timestamp: {
    status: 400,
    explanation: "The timestamp is more than 5 minutes from now. A clock is wrong, or an old request was sent again.",
  },
  bad_credentials: { status: 401, explanation: "The user name or password isn't this source's." },
  bad_verify_token: { status: 403, explanation: "The handshake doesn't carry this source's verify token." },
  webhook_deleted: {
    status: 401,
    explanation: "The webhook whose secrets this source accepted was deleted. Give the source another one.",
  },
  missing_nonce: { status: 400, explanation: "The request carries no nonce." },
  nonce_seen: { status: 409, explanation: "This nonce was used in the last 10 minutes. Each request needs a new one." },
  nonce_store_unavailable: { status: 503, explanation: "The nonce couldn't be checked. Try again shortly." },
  invalid_json: { status: 400, explanation: "The body isn't JSON in UTF-8, or nests more than 256 levels deep." },
  event_id_mismatch: { status: 400, explanation: "The body's id is missing, or isn't the one in the event id header." },
  event_limit_reached: {
    status: 503,
    explanation: "This account is at its limit of events a second (maxEventsPerSecond). The sender should try again.",
  },
  byte_limit_reached: {
    status: 503,
    explanation:
      "This would pass the account's limit of data for a day (maxBytesPerDay). The sender should try again. A request that alone is over it needs a higher limit.",
  },
} as const;

export type RequestOutcome = keyof typeof OUTCOMES;

export function isAccepted(outcome: RequestOutcome): boolean {
  return OUTCOMES[outcome].status === 200;
}

/** Of accepted requests, and as many again of refused ones. */
export const REQUESTS_KEPT = 100;
