import type { Schemas } from "@/components/api/client";

export type AuditEntry = Schemas["AuditEntry"];

/** `{}` stands for the target's name. */
const SENTENCES: Record<string, string> = {
  "api_key.created": "Made the key {}",
  "api_key.revoked": "Revoked the key {}",
  "auth_config.created": "Made the auth config {}",
  "auth_config.updated": "Changed the auth config {}",
  "auth_config.deleted": "Deleted the auth config {}",
  "auth_config.revealed": "Revealed the auth config {}",
  "auth_config.rotated": "Rotated the auth config {}",
  "auth_config.revoked": "Revoked the value of the auth config {}",
  "automation_secret.revealed": "Revealed the automation secret",
  "automation_secret.rotated": "Rotated the automation secret",
  "automation_secret.revoked": "Revoked the automation secret",
  "backfill.started": "Started a backfill",
  "backfill.cancelled": "Cancelled a backfill",
  "branding.updated": "Changed the portal's branding",
  "catalogue.updated": "Changed the platform's event types",
  "delivery.replayed": "Replayed a delivery of {}",
  "delivery.retried": "Retried a delivery of {} early",
  "event.data_erased": "Erased the data of an event of {}",
  "event_type.created": "Added the event type {}",
  "event_type.updated": "Changed the event type {}",
  "event_type.deleted": "Deleted the event type {}",
  "invitation.created": "Invited {}",
  "invitation.withdrawn": "Withdrew the invitation of {}",
  "member.joined": "Joined the tenant",
  "member.left": "Left the tenant",
  "member.removed": "Removed the member {}",
  "member.role_changed": "Changed the role of {}",
  "portal_link.created": "Made a portal link for {}",
  "portal_link.opened": "Came in through a portal link",
  "profile.created": "Made the profile {}",
  "profile.updated": "Changed the profile {}",
  "profile.deleted": "Deleted the profile {}",
  "portal_link.revoked": "Ended the portal sessions of {}",
  "replay.started": "Started a bulk replay",
  "replay.cancelled": "Cancelled a bulk replay",
  "rotation.finished": "Finished the rotation of {}",
  "second_factor.required": "Required a second factor",
  "second_factor.made_optional": "Made the second factor optional",
  "source.created": "Made the source {}",
  "source.updated": "Changed the source {}",
  "source.deleted": "Deleted the source {}",
  "tenant.created": "Made the tenant {}",
  "tenant.deleted": "Deleted a tenant",
  "tenant.updated": "Changed the settings of {}",
  "user.email_changed": "Changed the e-mail address of {}",
  "user.operator_created": "Set Hookwright up, with the operator {}",
  "user.password_changed": "Changed their password",
  "user.password_reset": "Set a new password with a reset link",
  "user.password_removed": "Removed the password of {}",
  "user.recovery_code_used": "Used a recovery code",
  "user.recovery_codes_renewed": "Renewed their recovery codes",
  "user.reset_link_created": "Made a reset link for {}",
  "user.second_factor_added": "Turned on their second factor",
  "user.second_factor_removed": "Removed the second factor of {}",
  "user.sign_in_link_created": "Made a sign-in link for {}",
  "user.sso_linked": "Linked their account to single sign-on",
  "user.sso_unlinked": "Unlinked {} from single sign-on",
  "user.wrong_code_given": "Gave a wrong code for their second factor",
  "webhook.created": "Made the webhook {}",
  "webhook.updated": "Changed the webhook {}",
  "webhook.deleted": "Deleted the webhook {}",
  "webhook.recovered": "Recovered the webhook {}",
  "webhook.inbox_answer_set": "Changed the answer of the test inbox {}",
  "webhook.secret_revealed": "Revealed the signing secret of {}",
  "webhook.secret_rotated": "Rotated the signing secret of {}",
  "webhook.secret_revoked": "Revoked the signing secret of {}",
};

export const ACTOR_WORDS: Record<string, string> = {
  user: "Account",
  portal: "Portal link",
  "tenant-key": "API key",
  "platform-key": "Platform key",
  "command-line": "On the server",
};

/** The words before and after the target's name. An action without a sentence shows as its code. */
export function sentenceOf({ action }: AuditEntry): { before: string; after: string | undefined } {
  const [before = "", after] = (SENTENCES[action] ?? `${action} {}`).split("{}");
  return { before, after };
}

/** Where in the tenant's console the target is, unless this entry is its end. */
export function targetPath({ action, targetId }: AuditEntry): string | undefined {
  if (/\.(deleted|removed|withdrawn)$/.test(action)) return undefined;
  const paths: Record<string, string> = {
    webhook: `/webhooks/${targetId}`,
    delivery: `/history/${targetId}`,
    source: `/sources/${targetId}`,
    auth_config: "/auth-configs",
    api_key: "/settings/api-keys",
    member: "/settings/members",
    invitation: "/settings/members",
    tenant: "/settings",
    event_type: "/events/types",
  };
  return paths[action.split(".")[0] ?? ""];
}

const DETAIL_LABELS: Record<string, string> = {
  url: "URL",
  apiVersion: "API version",
  brought: "Secret brought along",
};

function labelOf(name: string): string {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return DETAIL_LABELS[name] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return value.map(textOf).join(", ");
  if (value === true) return "yes";
  return typeof value === "string" ? value : JSON.stringify(value);
}

export function detailsOf({ details }: AuditEntry): { label: string; text: string }[] {
  // The database keeps keys in an order of its own, in which "to" comes before "from".
  return Object.entries(details)
    .filter(([, value]) => value !== null && value !== false && textOf(value) !== "")
    .sort(([one], [other]) => one.localeCompare(other))
    .map(([name, value]) => ({ label: labelOf(name), text: textOf(value) }));
}
