import { z } from "zod";
import { ROLES } from "@/lib/accounts/access/permissions";
import { linkToken, newPassword } from "@/lib/accounts/users/user-schemas";
import { choice, email, idOf, requiredText, revision, seenRevision, timestamp } from "@/lib/foundation/schemas/fields";

export const memberSchema = z
  .object({
    id: idOf("member"),
    userId: idOf("user"),
    email: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    revision,
    createdAt: timestamp,
  })
  .meta({ id: "Member" });

export const changedMemberSchema = memberSchema
  .extend({
    withdrawnInvitations: z
      .array(z.string())
      .meta({ description: "The addresses that they had invited, and no longer may." }),
  })
  .meta({ id: "ChangedMember" });

export const invitationSchema = z
  .object({
    id: idOf("invitation"),
    email: z.string(),
    role: z.enum(ROLES),
    invitedBy: idOf("user"),
    mailFailure: z
      .object({
        willRetry: z.boolean(),
        reason: z
          .string()
          .nullable()
          .meta({ description: "Why the address was refused. Null for a fault that is the operator's to mend." }),
      })
      .nullable()
      .meta({ description: "Set while its e-mail hasn't gone out." }),
    expiresAt: timestamp,
    createdAt: timestamp,
  })
  .meta({ id: "Invitation" });

export const newInvitationSchema = invitationSchema
  .extend({
    url: z.string().meta({ description: "The single-use link. Shown only in this reply." }),
    mailed: z.boolean(),
  })
  .meta({ id: "NewInvitation" });

export const openedInvitationSchema = z.object({
  email: z.string(),
  role: z.enum(ROLES),
  tenantName: z.string(),
  hasAccount: z.boolean().meta({ description: "If so, that person signs in and then accepts." }),
});

export const roleInput = z.strictObject({ role: choice(ROLES), revision: seenRevision.optional() });
export const inviteInput = z.strictObject({
  role: choice(ROLES),
  email,
  replaces: idOf("invitation")
    .optional()
    .meta({ description: "An invitation to withdraw, such as one to a mistyped address." }),
});
export const invitationTokenInput = z.strictObject({ token: linkToken });
export const joinInput = invitationTokenInput.extend({ name: requiredText(100), password: newPassword });

export type MemberView = z.output<typeof memberSchema>;
export type InvitationView = z.output<typeof invitationSchema>;
export type NewInvitation = z.output<typeof newInvitationSchema>;
export type OpenedInvitation = z.output<typeof openedInvitationSchema>;
export type ChangedMember = z.output<typeof changedMemberSchema>;
export type RoleInput = z.output<typeof roleInput>;
export type InviteInput = z.output<typeof inviteInput>;
export type JoinInput = z.output<typeof joinInput>;
