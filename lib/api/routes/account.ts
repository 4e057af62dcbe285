import { z } from "zod";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { mailResetLink } from "@/lib/accounts/users/create-reset-link";
import { describeMe } from "@/lib/accounts/users/describe-me";
import { changePassword, openResetLink, resetPassword } from "@/lib/accounts/users/set-password";
import { changePasswordInput, meSchema, resetPasswordInput } from "@/lib/accounts/users/user-schemas";
import { completeSetup, needsSetup, setupInput } from "@/lib/configuration/setup/complete-setup";
import { canMail } from "@/lib/foundation/mail/queue-mail";
import { email } from "@/lib/foundation/schemas/fields";
import { route } from "../route";

export const accountRoutes = [
  route({
    name: "getSetup",
    method: "GET",
    path: "/setup",
    summary: "Tell whether the first user has yet to be made, whether e-mail is set up, and how people sign in",
    access: "public",
    response: z.object({ needed: z.boolean(), canMail: z.boolean(), passwords: z.boolean(), sso: z.boolean() }),
    handle: async (ctx) => ({
      needed: await needsSetup(ctx.db),
      canMail: canMail(ctx),
      passwords: ctx.settings.passwords,
      sso: ctx.settings.oidc !== null,
    }),
  }),
  route({
    name: "completeSetup",
    method: "POST",
    path: "/setup",
    summary: "Make the operator and the first tenant",
    access: "public",
    body: setupInput,
    response: tenantSchema,
    status: 201,
    handle: (ctx, { body }) => completeSetup(ctx, body),
  }),
  route({
    name: "getMe",
    method: "GET",
    path: "/me",
    summary: "Read who is signed in, and their tenants",
    access: "session",
    beforeEnrolment: true,
    response: meSchema,
    handle: describeMe,
  }),
  route({
    name: "changePassword",
    method: "POST",
    path: "/me/password",
    summary: "Change one's own password",
    description: "Ends every session of the account, this one too.",
    access: "account",
    body: changePasswordInput,
    handle: (ctx, { body }) => changePassword(ctx, body.currentPassword, body.password),
  }),
  route({
    name: "askForPasswordReset",
    method: "POST",
    path: "/password-resets",
    summary: "E-mail a reset link, if the address has an account",
    description: "Any earlier link to the account stops working.",
    access: "public",
    body: z.strictObject({ email }),
    handle: (ctx, { body }) => mailResetLink(ctx, body.email),
  }),
  route({
    name: "openPasswordReset",
    method: "POST",
    path: "/password-resets/open",
    summary: "Read whose password a reset link sets",
    access: "public",
    body: resetPasswordInput.pick({ token: true }),
    response: z.object({ email: z.string() }),
    handle: (ctx, { body }) => openResetLink(ctx, body.token),
  }),
  route({
    name: "resetPassword",
    method: "POST",
    path: "/password-resets/complete",
    summary: "Set a new password with a reset link's token",
    access: "public",
    body: resetPasswordInput,
    response: z.object({ email: z.string() }),
    handle: async (ctx, { body }) => ({ email: await resetPassword(ctx, body.token, body.password) }),
  }),
];
