import { hash } from "node:crypto";
import { RateLimiterPostgres } from "rate-limiter-flexible";
import type { PublicContext } from "@/lib/accounts/access/context";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { AppError } from "@/lib/foundation/errors";
import { perProcess } from "@/lib/runtime/per-process";

const GUESS_WINDOW_SECONDS = 15 * 60;
const KEY_PREFIX = "guess";

// The narrow limit stops one guesser without locking the real person out. The wide ones stop spraying and botnets.
const MAX_GUESSES = { pair: 10, address: 100, account: 200 };
const MAX_RESETS = { pair: 3, address: 20, account: 6 };
type Limits = typeof MAX_GUESSES;

// For the account, from anywhere. Only somebody who is past the password gets to guess, so no stranger locks it.
// Three codes in a million are right at any time, and the second limit keeps a patient guesser's chance small.
const CODE_LIMITS = [
  { guesses: 10, seconds: GUESS_WINDOW_SECONDS },
  { guesses: 30, seconds: 24 * 3600 },
];

const counter = perProcess(
  ({ pool }) =>
    new RateLimiterPostgres({
      storeClient: pool,
      storeType: "pool",
      schemaName: "hookwright",
      tableName: "rate_limit",
      tableCreated: true,
      keyPrefix: KEY_PREFIX,
      points: Number.MAX_SAFE_INTEGER,
      duration: GUESS_WINDOW_SECONDS,
    }),
);

function keysOf(purpose: string, address: string, email: string): Record<keyof Limits, string> {
  const account = hash("sha256", email);
  return {
    pair: `${purpose}:${account}:${address}`,
    address: `${purpose}:${address}`,
    account: `${purpose}:${account}`,
  };
}

/** Counts a try before it is checked, so that simultaneous ones can't slip past. */
async function isWithin(limits: Limits, purpose: string, ctx: PublicContext, email: string): Promise<boolean> {
  const keys = keysOf(purpose, ctx.address, email);
  for (const limit of ["pair", "address", "account"] as const) {
    const { consumedPoints } = await counter(ctx).penalty(keys[limit]);
    if (consumedPoints > limits[limit]) return false;
  }
  return true;
}

export function mayGuess(ctx: PublicContext, email: string): Promise<boolean> {
  return isWithin(MAX_GUESSES, "password", ctx, email);
}

export function mayAskForReset(ctx: PublicContext, email: string): Promise<boolean> {
  return isWithin(MAX_RESETS, "reset", ctx, email);
}

export function tooManyTries(): AppError {
  return new AppError("rate_limited", "Too many tries. Wait 15 minutes.", { retryAfterSeconds: GUESS_WINDOW_SECONDS });
}

/** A right password was no guess. */
export async function forgiveGuess(ctx: PublicContext, email: string): Promise<void> {
  const { pair, address, account } = keysOf("password", ctx.address, email);
  await Promise.all([counter(ctx).delete(pair), counter(ctx).reward(address), counter(ctx).reward(account)]);
}

/** For an account that gets a new password, at which nobody has guessed yet. An address's own count stays. */
export async function forgetGuesses(tx: Transaction, email: string): Promise<void> {
  const { account } = keysOf("password", "", email);
  await tx.rateLimit.deleteMany({ where: { key: { startsWith: `${KEY_PREFIX}:${account}` } } });
}

function codeKey(email: string, seconds: number): string {
  return `code:${hash("sha256", email)}:${seconds}`;
}

export async function mayGuessCode(ctx: PublicContext, email: string): Promise<boolean> {
  for (const { guesses, seconds } of CODE_LIMITS) {
    const { consumedPoints } = await counter(ctx).penalty(codeKey(email, seconds), 1, { customDuration: seconds });
    if (consumedPoints > guesses) return false;
  }
  return true;
}

/** Takes back that one try. The owner's sign-ins must not give a guesser a fresh start. */
export async function forgiveCodeGuess(ctx: PublicContext, email: string): Promise<void> {
  for (const { seconds } of CODE_LIMITS) {
    await counter(ctx).reward(codeKey(email, seconds), 1, { customDuration: seconds });
  }
}

/** For an account that gets a new second factor. */
export async function forgetCodeGuesses(tx: Transaction, email: string): Promise<void> {
  const keys = CODE_LIMITS.map(({ seconds }) => `${KEY_PREFIX}:${codeKey(email, seconds)}`);
  await tx.rateLimit.deleteMany({ where: { key: { in: keys } } });
}
