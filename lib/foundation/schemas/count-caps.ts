// Deliveries are counted up to a cap, so that a screen costs the same with a backlog of millions.

/** For each webhook in a list. */
export const HEALTH_COUNT_CAP = 1000;

/** For the overview. */
export const STATS_COUNT_CAP = 10_000;
