/** Why a sign-in is refused. The code travels in an address, and the console has the words. */
export const SIGN_IN_REFUSALS = {
  invalid_credentials: "That e-mail and password don't match.",
  rate_limited: "Too many tries. Wait a few minutes, then try again.",
  passwords_off: "Passwords are turned off here. Use single sign-on.",
  code_required: "Enter the code from your authenticator app.",
  invalid_code: "That code is wrong, or was used already. Try the app's next one.",
  codes_limited: "Too many wrong codes. Try again later, or ask the operator to reset your second factor.",
  link_gone: "This link was used or replaced, or has expired.",
  provider_unavailable: "The single sign-on provider can't be reached just now. Try again in a moment.",
  provider_refused: "The provider didn't sign you in. Try again, or ask whoever runs it for access.",
  sso_failed: "Single sign-on didn't finish. Try again. If it fails again, the operator's log has the cause.",
  email_unverified: "The provider didn't vouch for your e-mail address. Verify it there, or tell the operator.",
  not_invited:
    "You aren't a member here. Ask an owner or admin to invite the address that you have at the provider. To use another login, sign out there first.",
  old_address:
    "You aren't a member here any more, and your account still has your earlier e-mail address. Ask the operator to change it.",
  other_identity: "The account with your e-mail address is linked to another login. The operator can unlink it.",
};

export type SignInRefusal = keyof typeof SIGN_IN_REFUSALS;
