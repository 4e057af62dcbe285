import { z } from "zod";
import { PERMISSIONS, ROLES } from "@/lib/accounts/access/permissions";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { AppError } from "@/lib/foundation/errors";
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

export function linkGone(): AppError {
  const message = "This link was used or replaced, or has expired. Ask for a new one.";
  return new AppError("invalid", message, { code: "link_gone", fields: { token: message } });
}
