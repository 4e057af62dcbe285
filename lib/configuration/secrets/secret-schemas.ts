import { z } from "zod";
import { broughtSecret } from "@/lib/configuration/shared-fields";
import { choice, idOf, timestamp } from "@/lib/foundation/schemas/fields";
import { pageQuery } from "@/lib/foundation/schemas/pages";

const KINDS = ["webhook", "refresh", "automation", "auth_config"] as const;

export const secretSchema = z
  .object({
    id: idOf("secret"),
    kind: z.enum(KINDS),
    name: z.string(),
    type: z.string().meta({ description: "A signing secret's profile, or an auth config's type." }),
    webhookId: idOf("webhook").nullable(),
    eventTypeId: idOf("eventType").nullable(),
    authConfigId: idOf("authConfig").nullable(),
    hint: z.string(),
    publicKey: z.string().nullable().meta({ description: "Set for a key pair, whose private half is never shown." }),
    revealable: z.boolean(),
    overlapSeconds: z.int().meta({ description: "How long the old value stays live after a rotation." }),
    setAt: timestamp,
    dueAt: timestamp,
    rotationDue: z.boolean(),
    expiresAt: timestamp
      .nullable()
      .meta({ description: "Set for a client certificate, which is due by this and not its age." }),
    usedBy: z.array(
      z.object({ id: idOf("webhook"), code: z.string(), status: z.enum(["ENABLED", "PAUSED", "DISABLED"]) }),
    ),
    overlaps: z.array(z.object({ hint: z.string(), expiresAt: timestamp, receiverUsesIt: z.boolean() })).meta({
      description: "Older secrets that are still live. `receiverUsesIt`: the receiver refused the newer ones.",
    }),
  })
  .meta({ id: "Secret" });

export const secretQuery = pageQuery.extend({
  kind: choice(KINDS).optional(),
  webhookId: idOf("webhook").optional().meta({ description: "Only those that this webhook's requests carry." }),
  due: z.stringbool().optional().meta({ description: "If true, only those that are due for rotation." }),
});

export const replaceSecretInput = z.strictObject({ secret: broughtSecret.optional() });

export const newSecretSchema = z
  .object({
    secret: z.string(),
    secretPrefix: z.string(),
    previousExpiresAt: timestamp.nullable().meta({ description: "Null when the old secret has ended already." }),
  })
  .meta({ id: "NewSecret" });

export type SecretView = z.output<typeof secretSchema>;
export type SecretQuery = z.output<typeof secretQuery>;
export type NewSecret = z.output<typeof newSecretSchema>;
