import { z } from "zod";
import {
  confirmEnrolment,
  removeSecondFactor,
  renewRecoveryCodes,
  startEnrolment,
} from "@/lib/accounts/second-factor/change-second-factor";
import { codeInput, enrolmentSchema, recoveryCodesSchema } from "@/lib/accounts/second-factor/second-factor-schemas";
import { openSignInLink } from "@/lib/accounts/sessions/sign-in-links";
import {
  describeMySignIn,
  signInPolicyInput,
  signInPolicySchema,
  updateSignInPolicy,
  viewSignInPolicy,
} from "@/lib/accounts/sessions/sign-in-policy";
import { withCurrentPassword } from "@/lib/accounts/users/set-password";
import { currentPasswordInput, linkToken, mySignInSchema } from "@/lib/accounts/users/user-schemas";
import { route } from "../route";

export const signInRoutes = [
  route({
    name: "getMySignIn",
    method: "GET",
    path: "/me/sign-in",
    summary: "Read how one can sign in",
    access: "account",
    beforeEnrolment: true,
    response: mySignInSchema,
    handle: describeMySignIn,
  }),
  route({
    name: "startEnrolment",
    method: "POST",
    path: "/me/second-factor",
    summary: "Start to set up a second factor",
    description: "Nothing changes until this session confirms it. Asked again, it answers with the same key.",
    access: "account",
    beforeEnrolment: true,
    body: currentPasswordInput,
    response: enrolmentSchema,
    handle: (ctx, { body }) => startEnrolment(ctx, body.currentPassword),
  }),
  route({
    name: "confirmEnrolment",
    method: "POST",
    path: "/me/second-factor/confirm",
    summary: "Turn the second factor on, with its first code",
    description: "Ends the account's other sessions.",
    access: "account",
    beforeEnrolment: true,
    body: codeInput,
    response: recoveryCodesSchema,
    handle: (ctx, { body }) => confirmEnrolment(ctx, body.code),
  }),
  route({
    name: "renewRecoveryCodes",
    method: "POST",
    path: "/me/second-factor/recovery-codes",
    summary: "Replace one's recovery codes",
    access: "account",
    body: currentPasswordInput,
    response: recoveryCodesSchema,
    handle: (ctx, { body }) => renewRecoveryCodes(ctx, body.currentPassword),
  }),
  route({
    name: "removeSecondFactor",
    method: "POST",
    path: "/me/second-factor/remove",
    summary: "Turn one's second factor off",
    description: "Ends the account's other sessions. Where one is required, this session must then set up another.",
    access: "account",
    body: currentPasswordInput,
    handle: (ctx, { body }) =>
      withCurrentPassword(ctx, body.currentPassword, (tx, account) => removeSecondFactor(tx, ctx, account)),
  }),
  route({
    name: "openSignInLink",
    method: "POST",
    path: "/sign-in-links/open",
    summary: "Read whom a sign-in link is for",
    access: "public",
    body: z.strictObject({ token: linkToken }),
    response: z.object({
      email: z.string(),
      linksIdentity: z.boolean().meta({ description: "If so, it comes from single sign-on, and needs the password." }),
      keepsPassword: z.boolean(),
    }),
    handle: (ctx, { body }) => openSignInLink(ctx, body.token),
  }),
  route({
    name: "getSignInPolicy",
    method: "GET",
    path: "/platform/sign-in",
    summary: "Read how people sign in to this installation",
    access: "operator",
    response: signInPolicySchema,
    handle: viewSignInPolicy,
  }),
  route({
    name: "updateSignInPolicy",
    method: "PATCH",
    path: "/platform/sign-in",
    summary: "Require a second factor with every password, or stop requiring it",
    description: "A session that came by a password alone is then refused with `second_factor_required`.",
    access: "operator",
    body: signInPolicyInput,
    response: signInPolicySchema,
    handle: (ctx, { body }) => updateSignInPolicy(ctx, body),
  }),
];
