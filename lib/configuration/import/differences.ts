import { openSigningSecret } from "@/lib/configuration/secret-store/signing-secrets";
import type { SigningSecret } from "@/lib/foundation/db/generated/client";
import { unlessUnreadable, type Keyring } from "@/lib/foundation/encryption/keyring";
import { urlOrOrigin } from "@/lib/foundation/encryption/stored-urls";
import type { Profile } from "@/lib/wire/profiles/profile";
import { canonicalSecret, keyOf, secretProblem } from "@/lib/wire/secret-formats";
import type { StoredWebhook } from "./find-stored";
import type { Difference } from "./import-schemas";
import type { RowFields } from "./parse-rows";

/** Whether both come to the same key, however they are spelt. */
export function isSameSecret(
  keyring: Keyring,
  profile: Profile,
  stored: SigningSecret | undefined,
  given: string,
): boolean {
  if (!stored || secretProblem(profile, given)) return false;
  const fingerprintOf = (secret: string): Buffer =>
    keyring.fingerprint("import", Buffer.from(keyOf(profile, canonicalSecret(profile, secret))).toString("hex"));
  return unlessUnreadable(
    () => fingerprintOf(openSigningSecret(keyring, stored)).equals(fingerprintOf(given)),
    () => false,
  );
}

/** Editors and spreadsheets change a file's line ends, in cells too. */
export function isOtherText(stored: string, given: string | undefined): boolean {
  return given !== undefined && given.replace(/\r\n?/g, "\n") !== stored.replace(/\r\n?/g, "\n");
}

function asSet(events: string[]): string {
  return [...new Set(events.map((each) => each.toLowerCase()))].sort().join(" ");
}

function urlDifference({ url }: StoredWebhook, given: string): Difference {
  const { origin } = new URL(given);
  if (url?.origin === origin) return { field: "url" };
  return { field: "url", stored: url?.origin ?? "a test inbox", given: origin };
}

/** Of the fields that the row gives. People paste reports around, so no value that may be a credential is in them. */
export function differencesFrom(
  keyring: Keyring,
  { webhook, profile, secret }: { webhook: StoredWebhook; profile: Profile; secret?: SigningSecret },
  row: RowFields,
): Difference[] {
  const found: Difference[] = [];
  if (row.url && row.url !== (webhook.url && urlOrOrigin(keyring, webhook.url))) {
    found.push(urlDifference(webhook, row.url));
  }
  if (row.events && asSet(row.events) !== asSet(webhook.events)) {
    found.push({ field: "events", stored: webhook.events.join(" "), given: row.events.join(" ") });
  }
  for (const field of ["profile", "status"] as const) {
    if (row[field] && row[field] !== webhook[field]) found.push({ field, stored: webhook[field], given: row[field] });
  }
  if (row.secret && !isSameSecret(keyring, profile, secret, row.secret)) found.push({ field: "secret" });
  if (isOtherText(webhook.description, row.description)) found.push({ field: "description" });
  return found;
}
