// Nothing is signed with configuration that is older than its life, and revoking a secret waits that long before it answers.
import { setTimeout as sleep } from "node:timers/promises";
import { statement } from "@/lib/foundation/db/statement";
import type { Services } from "@/lib/runtime/services";

export const CONFIG_LIFE_MS = 1000;
const SLOW_LIFE_MS = 5000;
/** What is left of a life covers the time between handing the configuration out and signing with it. */
const USABLE_SHARE = 0.9;
const SLOW_SPELL_MS = 20_000;

const announceSlowReads = statement<[]>(
  "announce-slow-reads",
  `update hookwright.installation set slow_reads_until = now() + interval '${SLOW_SPELL_MS + SLOW_LIFE_MS} milliseconds'`,
);

const selectSlowReads = statement<[]>(
  "select-slow-reads",
  "select from hookwright.installation where slow_reads_until > now()",
);

/** After a commit, waits until no worker signs with what it read before. */
export async function outliveOldConfigs({ pool }: Services): Promise<void> {
  // The change is made, so its reply must go out whatever becomes of this read.
  const isQuick = await selectSlowReads(pool).then(
    (rows) => rows.length === 0,
    () => false,
  );
  await sleep(isQuick ? CONFIG_LIFE_MS : SLOW_LIFE_MS);
}

/**
 * One worker's side of that. From a database so slow that configuration is too old when it arrives, nothing would ever be
 * sent. The worker then takes a longer life, but only for what it reads after it has told those who revoke.
 */
export class ConfigLife {
  private slowFrom = 0;
  private slowUntil = 0;
  private announcedAt = -Infinity;

  constructor(private readonly services: Pick<Services, "pool" | "log">) {}

  /** Call it when an answer arrives that was asked for at `readAt`. Both times are by `performance.now()`. */
  endOf(readAt: number): number {
    const now = performance.now();
    if (now - readAt > CONFIG_LIFE_MS * USABLE_SHARE ** 2 && now - this.announcedAt > SLOW_SPELL_MS / 2) {
      this.announce(now - readAt);
    }
    const isSlow = readAt > this.slowFrom && readAt < this.slowUntil;
    return readAt + (isSlow ? SLOW_LIFE_MS : CONFIG_LIFE_MS) * USABLE_SHARE;
  }

  private announce(tookMs: number): void {
    const { pool, log } = this.services;
    const askedAt = (this.announcedAt = performance.now());
    log.warn({ tookMs: Math.round(tookMs) }, "The database answers slowly, which slows sending down");
    announceSlowReads(pool).then(
      () => {
        if (performance.now() > this.slowUntil) this.slowFrom = performance.now();
        this.slowUntil = askedAt + SLOW_SPELL_MS;
      },
      (err: unknown) => log.debug({ err }, "Couldn't note that the database is slow"),
    );
  }
}
