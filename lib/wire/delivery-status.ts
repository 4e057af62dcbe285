/** Each is stored as its index. */
export const DELIVERY_STATUSES = ["PENDING", "RETRY_FAILED", "SUCCESS", "FAILED", "RETRYING", "SKIPPED"] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

/** As stored. SQL names a status by this too: as a constant in its text, it can use the partial indexes. */
export const STATUS = { PENDING: 0, RETRY_FAILED: 1, SUCCESS: 2, FAILED: 3, RETRYING: 4, SKIPPED: 5 } as const;

export const DEAD_LETTER_DAYS = 30;

export const WAIT_REASONS = [
  "disabled",
  "suspended",
  "paused",
  "no_worker",
  "order",
  "retry_time",
  "check_up",
  "breaker",
  "hold_off",
  "rate_limit",
  "concurrency",
  "sending",
] as const;
export type WaitReason = (typeof WAIT_REASONS)[number];

/** By the kind of an attempt's verdict. */
export const STATUS_AFTER = { success: STATUS.SUCCESS, retry: STATUS.RETRY_FAILED, dead: STATUS.FAILED };
