import { z } from "zod";
import { authConfigValues } from "@/lib/configuration/auth-configs/auth-config-schemas";
import { secretSchema } from "@/lib/configuration/secrets/secret-schemas";
import { broughtSecret } from "@/lib/configuration/shared-fields";
import { choice, idOf, timestamp } from "@/lib/foundation/schemas/fields";

export const STEPS = ["install", "test", "resume"] as const;

export const rotationSchema = z
  .object({
    id: idOf("rotation"),
    secret: secretSchema,
    revoked: z.boolean().meta({ description: "Whether the old value was revoked as leaked." }),
    steps: z.array(z.enum(STEPS)).meta({ description: "Those that this rotation needs." }),
    step: z.enum(STEPS),
    webhooks: z
      .array(
        z.object({
          id: idOf("webhook"),
          code: z.string(),
          held: z.boolean().meta({ description: "Paused for this rotation, and resumed when it is finished." }),
          lastTest: z
            .object({ statusCode: z.int().nullable(), error: z.string().nullable(), testedAt: timestamp })
            .nullable(),
        }),
      )
      .meta({ description: "Those that carry the secret and aren't disabled." }),
    startedBy: z.string().nullable().meta({ description: "Null in a portal." }),
    startedAt: timestamp,
  })
  .meta({ id: "Rotation" });

export const startRotationInput = z.strictObject({
  secretId: idOf("secret").meta({ description: "Its `id` in the list of secrets." }),
  revoke: z.boolean().optional().meta({ description: "For a leak: every old value ends, and can't be used again." }),
  pause: z.boolean().optional().meta({ description: "Unless given, true where the old value ends at once." }),
  replaces: idOf("rotation").optional().meta({ description: "The rotation under way, to give it another value." }),
  secret: broughtSecret.optional(),
  ...authConfigValues.shape,
});

export const startedRotationSchema = z
  .object({
    rotation: rotationSchema.nullable().meta({ description: "Null if you brought the value and no step is left." }),
    generated: z.string().optional().meta({ description: "The new value, unless you brought it." }),
  })
  .meta({ id: "StartedRotation" });

export const updateRotationInput = z.strictObject({ step: choice(STEPS) });

export const finishRotationInput = z.strictObject({
  resume: z.boolean().default(true).meta({ description: "If false, the webhooks that it holds stay paused." }),
});

export const finishedRotationSchema = z.object({
  resumed: z.array(idOf("webhook")).meta({ description: "Not those that another rotation still holds." }),
});

export type RotationView = z.output<typeof rotationSchema>;
export type StartRotationInput = z.output<typeof startRotationInput>;
export type StartedRotation = z.output<typeof startedRotationSchema>;
