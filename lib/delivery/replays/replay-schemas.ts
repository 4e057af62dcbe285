import { z } from "zod";
import { deliveryFilter, waitReason } from "@/lib/delivery/history/delivery-schemas";
import { idOf, listOf, timestamp, wholeNumber } from "@/lib/foundation/schemas/fields";
import { instant } from "@/lib/foundation/schemas/instant";
import { MAX_WEBHOOKS_NAMED } from "./sql/select-open-cursors";

export const replayFilter = deliveryFilter
  .extend({
    deliveryIds: listOf(idOf("delivery"), 1, 1000).optional().meta({ description: "Only these deliveries." }),
    finishedFrom: instant.optional().meta({ description: "Delivered, or given up on, at or after this time." }),
    finishedTo: instant.optional().meta({ description: "The same, before this time. Pass a preview's `countedAt`." }),
  })
  .refine(({ status = [] }) => status.every((each) => ["FAILED", "SUCCESS", "SKIPPED"].includes(each)), {
    path: ["status"],
    error:
      "Only FAILED, which is the default, SUCCESS and SKIPPED can be replayed. Recover a webhook to send what is waiting.",
  });

const expectedCount = wholeNumber(0, 2_000_000_000)
  .optional()
  .meta({ description: "The count that was confirmed. If more match by now, the answer is 409 and nothing is done." });

export const replayStart = replayFilter.safeExtend({ expectedCount });

const countedAt = timestamp.meta({ description: "The count is of those that had finished before this time." });

export const replayPreviewSchema = z.object({
  count: z.int().meta({ description: "How many would be replayed." }),
  webhooks: z.int().meta({ description: "To how many webhooks." }),
  skipped: z.int().meta({ description: "Matches whose webhook is disabled or deleted, or whose data was erased." }),
  countedAt,
});

export const replaySchema = z
  .object({
    id: idOf("replay"),
    kind: z.enum(["REPLAY", "BACKFILL"]),
    webhookCode: z.string().nullable().meta({ description: "A backfill's webhook, as it was named at the start." }),
    status: z.enum(["RUNNING", "COMPLETED", "CANCELLED", "INCOMPLETE"]).meta({
      description:
        "`COMPLETED` once each has been tried, whatever came of it. `INCOMPLETE` if a webhook was disabled or deleted first.",
    }),
    total: z.int(),
    replayed: z.int().meta({ description: "Handed to their webhooks so far. The history has their outcomes." }),
    heldUpBy: z
      .array(z.object({ webhookId: idOf("webhook"), webhookCode: z.string(), reason: waitReason }))
      .meta({ description: `Up to ${MAX_WEBHOOKS_NAMED} webhooks that it waits for, or that cut it short.` }),
    createdAt: timestamp,
    finishedAt: timestamp.nullable(),
  })
  .meta({ id: "Replay" });

export const recoveryRange = z.strictObject({
  since: instant
    .optional()
    .meta({ description: "Replay the dead letters that were given up on since then. All, unless given." }),
  until: instant.optional().meta({ description: "And before then. Pass a preview's `countedAt`." }),
});

export const recoverInput = recoveryRange.extend({ expectedCount });

export const recoveryCountsSchema = z.object({
  waiting: z.int(),
  deadLetters: z.int(),
  oldestCreatedAt: timestamp.nullable().meta({ description: "When the oldest of those dead letters was published." }),
  countedAt,
});
export const recoverySchema = recoveryCountsSchema.extend({ replay: replaySchema });

export const backfillRange = z.strictObject({
  since: instant.meta({ description: "Send the events that were published at or after this time." }),
  until: instant.optional().meta({ description: "And before this one. Pass a preview's `countedAt`." }),
});

export const backfillStart = backfillRange.extend({ expectedCount });

export const backfillPreviewSchema = z.object({
  count: z.int().meta({ description: "How many events would be sent." }),
  oldestCreatedAt: timestamp.nullable().meta({ description: "When the oldest of them was published." }),
  countedAt: timestamp.meta({ description: "The count is of those that were published before this time." }),
});

export type BackfillRange = z.output<typeof backfillRange>;
export type BackfillStart = z.output<typeof backfillStart>;
export type BackfillPreview = z.output<typeof backfillPreviewSchema>;
export type ReplayFilter = z.output<typeof replayFilter>;
export type ReplayStart = z.output<typeof replayStart>;
export type ReplayView = z.output<typeof replaySchema>;
export type RecoveryRange = z.output<typeof recoveryRange>;
export type RecoverInput = z.output<typeof recoverInput>;
export type ReplayPreview = z.output<typeof replayPreviewSchema>;
export type RecoveryCounts = z.output<typeof recoveryCountsSchema>;
export type Recovery = z.output<typeof recoverySchema>;
