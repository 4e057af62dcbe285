import { z } from "zod";
import { STATS_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { choice, idOf, text, timestamp } from "@/lib/foundation/schemas/fields";

function isTimeZone(timeZone: string): boolean {
  try {
    new Intl.DateTimeFormat("en", { timeZone });
    return true;
  } catch {
    return false;
  }
}

export const statsQuery = z.strictObject({
  period: choice(["24h", "7d", "30d"]).default("24h"),
  timeZone: text(64)
    .refine(isTimeZone, "Expected a time zone such as Europe/Berlin.")
    .default("UTC")
    .meta({ description: "Whose days the series follows. Each bucket starts on a whole hour of UTC." }),
});

const outcomes = z.object({
  delivered: z.int(),
  failedAttempts: z.int(),
  retried: z.int().meta({ description: "The failed attempts after which a retry was scheduled." }),
  deadLettered: z.int(),
  averageDurationMs: z.int().nullable(),
  maxDurationMs: z.int().nullable(),
});

const cappedCount = z.int().meta({ description: `Now, whatever the period. Counted up to ${STATS_COUNT_CAP}.` });

export const statsSchema = z
  .object({
    totals: outcomes,
    successRate: z.number().nullable().meta({ description: "Of the period's attempts, from 0 to 1." }),
    bucketSeconds: z.int().meta({ description: "The usual length. One in which the clocks change differs." }),
    series: z.array(outcomes.extend({ startsAt: timestamp, endsAt: timestamp })),
    byError: z.array(z.object({ error: z.string(), attempts: z.int() })).meta({ description: "The ten most common." }),
    byEventType: z.array(outcomes.extend({ eventType: z.string() })).meta({ description: "The ten most common." }),
    waiting: cappedCount,
    deadLetters: cappedCount,
    webhooks: z.int(),
    failingWebhooks: z
      .array(
        z.object({ id: idOf("webhook"), code: z.string(), failingSince: timestamp, lastError: z.string().nullable() }),
      )
      .meta({ description: "The ten that began to fail last." }),
  })
  .meta({ id: "Stats" });

export type StatsQuery = z.output<typeof statsQuery>;
export type Stats = z.output<typeof statsSchema>;
export type Outcomes = z.output<typeof outcomes>;
