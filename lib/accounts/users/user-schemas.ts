import { z } from "zod";
import { PERMISSIONS, ROLES } from "@/lib/accounts/access/permissions";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { idOf, requiredText, text } from "@/lib/foundation/schemas/fields";

export const newPassword = text(256).min(10);

export const linkToken = requiredText(200);

export const resetPasswordInput = z.strictObject({ token: linkToken, password: newPassword });

export const changePasswordInput = z.strictObject({ currentPassword: requiredText(256), password: newPassword });

export const meSchema = z
  .object({
    id: idOf("user").nullable().meta({ description: "Null in a portal session, which is no account." }),
    email: z.string(),
    name: z.string(),
    isOperator: z.boolean(),
    publicUrl: z.string(),
    tenants: z.array(tenantSchema.extend({ role: z.enum(ROLES), permissions: z.array(z.enum(PERMISSIONS)) })),
  })
  .meta({ id: "Me" });

export type Me = z.output<typeof meSchema>;
