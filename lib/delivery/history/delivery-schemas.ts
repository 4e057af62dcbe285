import { z } from "zod";
import { executionSchema } from "@/lib/delivery/sending/execution-schema";
import { choice, idOf, listOf, text, timestamp, wholeNumber, withoutRepeats } from "@/lib/foundation/schemas/fields";
import { instant } from "@/lib/foundation/schemas/instant";
import { pageQuery } from "@/lib/foundation/schemas/pages";
import { DELIVERY_STATUSES, WAIT_REASONS } from "@/lib/wire/delivery-status";
import { searchFilter } from "./search-schemas";

export const waitReason = z.enum(WAIT_REASONS).meta({
  id: "WaitReason",
  description:
    "The webhook is `disabled` or `paused`; the tenant is `suspended`; there is `no_worker`; " +
    "a `check_up` is running; an earlier delivery comes first in `order`; its `retry_time` lies ahead; " +
    "the `breaker` is open; the webhook's `rate_limit` or `concurrency` is used up; or it is `sending`, " +
    "which includes waiting for room on a worker.",
});

export const deliverySchema = z
  .object({
    id: idOf("delivery"),
    webhookId: idOf("webhook"),
    webhookCode: z.string(),
    webhookDescription: z.string(),
    webhookStatus: z.enum(["ENABLED", "PAUSED", "DISABLED", "DELETED"]),
    eventId: idOf("event"),
    eventType: z.string(),
    status: z.enum(DELIVERY_STATUSES),
    skipReason: z
      .string()
      .nullable()
      .meta({ description: "Why it is `SKIPPED`: the condition that failed, or the transformation." }),
    attempts: z.int(),
    lastStatusCode: z.int().nullable(),
    lastError: z.string().nullable(),
    lastDurationMs: z.int().nullable(),
    lastAttemptAt: timestamp.nullable(),
    nextAttemptAt: timestamp.nullable(),
    waitReason: waitReason.nullable().meta({ description: "Why it hasn't finished. Null once it has." }),
    waitsBehind: idOf("delivery").nullable().meta({ description: "The first in line, where the reason is `order`." }),
    deliveredAt: timestamp.nullable(),
    expiresAt: timestamp.nullable().meta({ description: "When a dead letter is removed." }),
    dataErasedAt: timestamp.nullable().meta({
      description:
        "When its event's data was erased. Its executions have no `requestBody` then, and it can't be replayed.",
    }),
    createdAt: timestamp.meta({ description: "When its event was published, also if a backfill made it later." }),
  })
  .meta({ id: "Delivery" });

const pastExecutionSchema = executionSchema.extend({
  isTransformed: z.boolean().meta({
    description: "Whether a transformation made the body. With `refreshedMembers` too, it wasn't stored and is null.",
  }),
});

export const deliveryDetailSchema = deliverySchema
  .extend({ executions: z.array(pastExecutionSchema).meta({ description: "Oldest first." }) })
  .meta({ id: "DeliveryDetail" });

const statuses = z
  .preprocess(
    (given) => (typeof given === "string" ? given.split(",") : given),
    listOf(choice(DELIVERY_STATUSES), 1, 10),
  )
  .transform(withoutRepeats);

export const deliveryFilter = z
  .strictObject({
    status: statuses,
    webhookId: idOf("webhook"),
    eventId: idOf("event"),
    eventType: text(200),
    tag: searchFilter.shape.tag,
    error: text(100).toLowerCase().meta({ description: "Its `lastError`." }),
    from: instant.meta({ description: "Published at or after this time." }),
    to: instant.meta({ description: "Published before this time." }),
  })
  .partial();

export const historyFilter = deliveryFilter.extend({
  q: searchFilter.shape.q,
  failedWith: text(100)
    .toLowerCase()
    .optional()
    .meta({ description: "The error of any attempt, whatever came after." }),
});

export const deliveryQuery = pageQuery.extend(historyFilter.shape);

export const replayInput = z.strictObject({
  expectedAttempts: wholeNumber(0, 1_000_000)
    .optional()
    .meta({ description: "The delivery's `attempts` as last seen, so that a double click replays once." }),
});

export type DeliveryView = z.output<typeof deliverySchema>;
export type DeliveryDetail = z.output<typeof deliveryDetailSchema>;
export type DeliveryFilter = z.output<typeof deliveryFilter>;
export type HistoryFilter = z.output<typeof historyFilter>;
export type DeliveryQuery = z.output<typeof deliveryQuery>;
