import { z } from "zod";
import { completeSetup } from "@/lib/setup/complete-setup";
import { needsSetup } from "@/lib/setup/setup-link";
import { setupInput } from "@/lib/setup/setup-schemas";
import { tenantSchema } from "@/lib/tenants/tenant-schemas";
import { describeMe } from "@/lib/users/describe-me";
import { resetPassword } from "@/lib/users/reset-password";
import { meSchema, resetPasswordInput } from "@/lib/users/user-schemas";
import { route } from "../route";

export const accountRoutes = [
  route({
    name: "getSetup",
    method: "GET",
    path: "/setup",
    summary: "Tell whether the first user has yet to be made",
    access: "public",
    response: z.object({ needed: z.boolean() }),
    handle: async (ctx) => ({ needed: await needsSetup(ctx.db) }),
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
    access: "authenticated",
    response: meSchema,
    handle: describeMe,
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
