import type { Schemas } from "@/components/api/client";

interface Wait {
  /** When it goes, for a table. */
  when: string;
  cause: string;
  outlook: string;
}

/** Each serves a delivery and a replay alike. */
export const WAIT_REASONS: Record<Schemas["WaitReason"], Wait> = {
  disabled: {
    when: "not while disabled",
    cause: "The webhook was disabled or deleted.",
    outlook: "What it hadn't sent stays or becomes a dead letter.",
  },
  suspended: {
    when: "after the suspension",
    cause: "The account is suspended.",
    outlook: "Nothing is lost. Sending goes on when it is active again.",
  },
  paused: { when: "on resume", cause: "The webhook is paused.", outlook: "Sending goes on when it is resumed." },
  no_worker: {
    when: "when a worker runs",
    cause: "No worker is running.",
    outlook: "Nothing is lost. Sending goes on as soon as one runs.",
  },
  order: {
    when: "after an earlier one",
    cause: "The webhook delivers in order.",
    outlook: "Earlier deliveries must first succeed or become dead letters.",
  },
  retry_time: { when: "at its retry time", cause: "Its retry isn't due yet.", outlook: "It follows the retry policy." },
  check_up: {
    when: "after the check-up",
    cause: "A check-up of the receiver is running.",
    outlook: "Sending goes on when it ends.",
  },
  breaker: {
    when: "when the breaker closes",
    cause: "The breaker is open, after many failures in a row.",
    outlook:
      "One delivery at a time probes the receiver. The rest wait until one succeeds, or the webhook is recovered.",
  },
  hold_off: {
    when: "when the receiver is ready",
    cause: "The receiver has asked for a wait, with Retry-After.",
    outlook: "One delivery goes when that is over, or after 5 minutes. The rest follow if it succeeds.",
  },
  rate_limit: {
    when: "within the rate limit",
    cause: "The webhook is at its rate limit.",
    outlook: "Deliveries go as fast as that allows.",
  },
  concurrency: {
    when: "when a request ends",
    cause: "The webhook is at its concurrency limit.",
    outlook: "Another delivery goes each time the receiver answers one.",
  },
  sending: {
    when: "now",
    cause: "It is on its way.",
    outlook: "The request is in flight, or starts as soon as a worker has room.",
  },
};
