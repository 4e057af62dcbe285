import { z } from "zod";
import { HEALTH_COUNT_CAP } from "@/lib/foundation/schemas/count-caps";
import { idOf, listOf, timestamp } from "@/lib/foundation/schemas/fields";
import { pageOf } from "@/lib/foundation/schemas/pages";

const notificationSchema = z
  .object({
    id: idOf("notification"),
    kind: z.enum([
      "dead_letters",
      "webhook_failing",
      "webhook_recovered",
      "webhook_disabled",
      "rotation_due",
      "secret_revoked",
      "limit_reached",
    ]),
    title: z.string(),
    message: z.string(),
    path: z.string().meta({ description: "Where in the console to act on it." }),
    webhookId: idOf("webhook").nullable(),
    authConfigId: idOf("authConfig").nullable(),
    count: z.int().meta({ description: `Of dead letters, no more than are left, up to ${HEALTH_COUNT_CAP}.` }),
    readAt: timestamp.nullable(),
    createdAt: timestamp,
    updatedAt: timestamp,
  })
  .meta({ id: "Notification" });

export const notificationPage = pageOf(notificationSchema).extend({ unread: z.int() });

export const markReadInput = z.strictObject({
  ids: listOf(idOf("notification"), 1, 250).optional().meta({ description: "All, unless given." }),
});

export type NotificationPage = z.output<typeof notificationPage>;
