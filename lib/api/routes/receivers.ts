import { z } from "zod";
import { executionSchema } from "@/lib/deliveries/delivery-schemas";
import { idOf } from "@/lib/schemas/fields";
import { sendTestEvent } from "@/lib/sending/send-test-event";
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
    body: z.strictObject({ webhookId: idOf("webhook") }),
    response: executionSchema,
    handle: (ctx, { body }) => sendTestEvent(ctx, body.webhookId),
  }),
];
