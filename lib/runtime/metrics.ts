import { Registry } from "prom-client";
import { perProcess } from "./per-process";

/** No metric is labelled by tenant or webhook: their number is unbounded, and the port has no sign-in. */
export const metricsRegistry = perProcess(() => new Registry());

export const SECONDS_BUCKETS = [0.005, 0.025, 0.1, 0.5, 2, 10, 60, 300];
