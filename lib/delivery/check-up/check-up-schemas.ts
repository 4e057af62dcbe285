import { z } from "zod";
import { executionSchema } from "@/lib/delivery/sending/execution-schema";

export const CHECK_NAMES = [
  "good_request",
  "raw_body",
  "wrong_signature",
  "wrong_credential",
  "stale_timestamp",
  "repeated_nonce",
  "repeated_event",
  "response_time",
] as const;

const result = z.enum(["passed", "missed", "inconclusive"]);

const check = z.object({
  name: z.enum(CHECK_NAMES),
  title: z.string(),
  result,
  sent: z.string().meta({ description: "What this check sends, and the right answer." }),
  finding: z.string(),
  fix: z.string().nullable().meta({ description: "Set for a miss." }),
  execution: executionSchema.nullable().meta({ description: "Null when this check sent nothing." }),
});

export const checkUpSchema = z
  .object({
    passed: z.boolean().meta({ description: "Whether every check passed." }),
    checks: z
      .array(check)
      .meta({ description: "Those that the webhook's profile has, and a wrong_credential for each auth config." }),
  })
  .meta({ id: "CheckUp" });

export type CheckName = (typeof CHECK_NAMES)[number];
export type CheckReport = z.output<typeof check>;
export type CheckUp = z.output<typeof checkUpSchema>;
