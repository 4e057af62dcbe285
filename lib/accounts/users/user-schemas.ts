import { z } from "zod";
import { PERMISSIONS, ROLES } from "@/lib/accounts/access/permissions";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { AppError } from "@/lib/foundation/errors";
import { idOf, requiredText, text } from "@/lib/foundation/schemas/fields";

export const newPassword = text(256).min(10);

export const linkToken = requiredText(200);

export const resetPasswordInput = z.strictObject({ token: linkToken, password: newPassword });

export const currentPasswordInput = z.strictObject({ currentPassword: requiredText(256) });

export const changePasswordInput = currentPasswordInput.extend({ password: newPassword });

export const meSchema = z
  .object({
    id: idOf("user").nullable().meta({ description: "Null in a portal session, which is no account." }),
    email: z.string(),
    name: z.string(),
    isOperator: z.boolean(),
    mustEnrol: z
      .boolean()
      .meta({ description: "If so, the session can only set up a second factor, and sees no tenant." }),
    publicUrl: z.string(),
    tenants: z.array(tenantSchema.extend({ role: z.enum(ROLES), permissions: z.array(z.enum(PERMISSIONS)) })),
  })
  .meta({ id: "Me" });

export const mySignInSchema = z
  .object({
    password: z.boolean().meta({ description: "False if the account has none, or passwords are turned off." }),
    sso: z.boolean().meta({ description: "Whether the account is linked to single sign-on." }),
    secondFactor: z.object({ recoveryCodesLeft: z.int() }).nullable(),
    secondFactorRequired: z.boolean(),
  })
  .meta({ id: "MySignIn" });

export type Me = z.output<typeof meSchema>;
export type MySignIn = z.output<typeof mySignInSchema>;

export function linkGone(): AppError {
  const message = "This link was used or replaced, or has expired. Ask for a new one.";
  return new AppError("invalid", message, { code: "link_gone", fields: { token: message } });
}
