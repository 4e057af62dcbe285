import { hash } from "node:crypto";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import type { PublicContext } from "@/lib/access/context";
import { perProcess } from "@/lib/runtime/per-process";

export const GUESS_WINDOW_SECONDS = 15 * 60;

// The narrow limit stops one guesser without locking the real person out. The wide ones stop spraying and botnets.
const MOST_GUESSES = { pair: 10, address: 100, account: 200 };

const counter = perProcess(
  ({ pool }) =>
    new RateLimiterPostgres({
      storeClient: pool,
      storeType: "pool",
      schemaName: "hookwright",
      tableName: "rate_limit",
      tableCreated: true,
      keyPrefix: "guess",
      points: Number.MAX_SAFE_INTEGER,
      duration: GUESS_WINDOW_SECONDS,
    }),
);

function keysOf(address: string, email: string): Record<keyof typeof MOST_GUESSES, string> {
  const account = hash("sha256", email);
  return { pair: `${account}:${address}`, address, account };
}

/** Counts a try before it is checked, so that simultaneous ones can't slip past. False when there were too many. */
export async function mayGuess(ctx: PublicContext, email: string): Promise<boolean> {
  const keys = keysOf(ctx.address, email);
  for (const limit of ["pair", "address", "account"] as const) {
    const { consumedPoints } = await counter(ctx).penalty(keys[limit]);
    if (consumedPoints > MOST_GUESSES[limit]) return false;
  }
  return true;
}

/** A right password was no guess. */
export async function forgiveGuess(ctx: PublicContext, email: string): Promise<void> {
  const { pair, address, account } = keysOf(ctx.address, email);
  await Promise.all([counter(ctx).delete(pair), counter(ctx).reward(address), counter(ctx).reward(account)]);
}
