import { z } from "zod";
import { deliveryFilter } from "@/lib/deliveries/delivery-schemas";
import { idOf, listOf, timestamp } from "@/lib/schemas/fields";
import { instant } from "@/lib/schemas/instant";

export const replayFilter = deliveryFilter
  .extend({
    deliveryIds: listOf(idOf("delivery"), 1, 1000).optional().meta({ description: "Only these deliveries." }),
    finishedFrom: instant.optional().meta({ description: "Delivered, or given up on, at or after this time." }),
  })
  .refine(({ status = [] }) => status.every((each) => each === "FAILED" || each === "SUCCESS"), {
    path: ["status"],
    error: "Only FAILED, which is the default, and SUCCESS can be replayed. Recover a webhook to send what is waiting.",
  });

export const replayPreviewSchema = z.object({
  count: z.int().meta({ description: "How many would be replayed." }),
  webhooks: z.int().meta({ description: "To how many webhooks." }),
  skipped: z.int().meta({ description: "Matches whose webhook is disabled or deleted." }),
});

export const replaySchema = z
  .object({
    id: idOf("replay"),
    status: z.enum(["RUNNING", "COMPLETED", "CANCELLED"]),
    total: z.int(),
    replayed: z.int().meta({ description: "Handed to their webhooks so far. The history has their outcomes." }),
    createdAt: timestamp,
    finishedAt: timestamp.nullable(),
  })
  .meta({ id: "Replay" });

export const recoverInput = z.strictObject({
  since: instant
    .optional()
    .meta({ description: "Replay the dead letters that were given up on since then. All, unless given." }),
});

export const recoveryCountsSchema = z.object({ waiting: z.int(), deadLetters: z.int() });
export const recoverySchema = recoveryCountsSchema.extend({ replay: replaySchema });

export type ReplayFilter = z.output<typeof replayFilter>;
export type ReplayPreview = z.output<typeof replayPreviewSchema>;
export type RecoveryCounts = z.output<typeof recoveryCountsSchema>;
export type Recovery = z.output<typeof recoverySchema>;
