import { z } from "zod";
import { idOf, timestamp } from "@/lib/foundation/schemas/fields";

const headers = z.record(z.string(), z.string());

export const executionSchema = z
  .object({
    id: idOf("execution"),
    attempt: z.int(),
    url: z.string(),
    requestHeaders: headers.nullable().meta({ description: "Null when no request was made." }),
    requestBody: z
      .string()
      .nullable()
      .meta({
        description:
          "As sent. Null when no request was made, on older executions once the newer ones' bodies pass 32 MiB, and " +
          "once the event's data is erased (see the delivery's `dataErasedAt`).",
      }),
    refreshedMembers: z.array(z.string()).nullable().meta({
      description:
        "The members of `data` that a refresh URL made anew. `requestBody` shows them as they were published.",
    }),
    statusCode: z.int().nullable(),
    responseHeaders: headers.nullable(),
    responseBody: z
      .string()
      .nullable()
      .meta({ description: "The first 8 KiB. Null unless the webhook stores responses." }),
    durationMs: z.int(),
    error: z.string().nullable(),
    errorDetail: z.string().nullable(),
    startedAt: timestamp,
  })
  .meta({ id: "Execution" });

export type ExecutionView = z.output<typeof executionSchema>;
