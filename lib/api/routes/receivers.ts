import { z } from "zod";
import { checkUpSchema } from "@/lib/delivery/check-up/check-up-schemas";
import { runCheckUp } from "@/lib/delivery/check-up/run-check-up";
import { executionSchema } from "@/lib/delivery/sending/execution-schema";
import { sendTestEvent } from "@/lib/delivery/sending/send-test-event";
import { idOf, requiredText } from "@/lib/foundation/schemas/fields";
import { samplesSchema, viewSamples } from "@/lib/reporting/receiver-samples";
import { route } from "../route";

export const receiverRoutes = [
  route({
    name: "testSignature",
    method: "POST",
    path: "/webhooks/test-signature",
    summary: "Send one signed test event, and read what the receiver answered",
    description:
      "It goes out even while the webhook is paused or disabled, is never retried, and isn't kept in the history.",
    access: "manage",
    body: z.strictObject({
      webhookId: idOf("webhook"),
      eventType: requiredText(200).optional().meta({
        description:
          "A type of the catalogue, to be sent with its example, or else `{}`. Without it, `hookwright.test`.",
      }),
    }),
    response: executionSchema,
    handle: (ctx, { body }) => sendTestEvent(ctx, body.webhookId, body.eventType),
  }),
  route({
    name: "checkUp",
    method: "POST",
    path: "/webhooks/{id}/check-up",
    summary: "Send good and bad test events, and report whether the receiver told them apart",
    description:
      "It takes at most 30 s and the webhook's timeout, works whatever its status, and isn't kept in the history. The webhook's deliveries wait meanwhile.",
    access: "manage",
    id: "webhook",
    response: checkUpSchema,
    handle: (ctx, { id }) => runCheckUp(ctx, id),
  }),
  route({
    name: "listSamples",
    method: "GET",
    path: "/webhooks/{id}/samples",
    summary: "Read sample receivers in five languages, with the webhook's profile and brand filled in",
    access: "read",
    id: "webhook",
    response: samplesSchema,
    handle: (ctx, { id }) => viewSamples(ctx, id),
  }),
];
