/** Network errors and 5xx in a row, after which deliveries wait behind one probe at a time. */
export const BREAKER_THRESHOLD = 50;
export const FIRST_PROBE_SECONDS = 10;
export const LONGEST_PROBE_SECONDS = 300;

/** A lane's columns when somebody has said that the receiver deserves a fresh start. */
export const CLOSED_BREAKER = { failureStreak: 0, nextProbeAt: null, probes: 0 };
