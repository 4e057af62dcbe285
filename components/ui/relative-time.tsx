"use client";

import type { ReactNode } from "react";
import { formatExactTime, formatSeconds } from "./format";
import { useNow } from "./use-now";

/** "5 min ago", with the exact local time on hover. A time that is `due` reads "now" once it has passed. */
export function RelativeTime({ time, due }: { time: string; due?: boolean }): ReactNode {
  const ahead = (Date.parse(time) - useNow()) / 1000;
  const span = formatSeconds(Math.abs(ahead), due ? 2 : 1);
  const past = due ? "now" : ahead > -5 ? "just now" : `${span} ago`;
  return (
    <time dateTime={time} title={formatExactTime(time)} className="relative whitespace-nowrap tabular-nums">
      {ahead >= 1 ? `in ${span}` : past}
    </time>
  );
}
