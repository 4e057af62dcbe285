import type { Sql } from "@/lib/foundation/db/statement";
import { StartupError } from "@/lib/foundation/errors";
import type { Settings } from "@/lib/foundation/settings/settings";
import { Keyring, type StoredKeys } from "./keyring";

type GivenKeys = Pick<Settings, "secretKey" | "oldSecretKeys">;

/** `waiting`: the database's key is among the old ones, and `rekey` hasn't begun. `rekeying`: it hasn't finished. */
export type KeyState = "unclaimed" | "current" | "wrong" | "waiting" | "rekeying";

export function wrongKey(): StartupError {
  return new StartupError(
    "The secret key doesn't match this database, nor does any in HOOKWRIGHT_OLD_SECRET_KEYS, which takes them bare and with " +
      "commas between. Put the key that its secrets are encrypted with in HOOKWRIGHT_SECRET_KEY, or with that unset, in the data " +
      "folder's secret-key. To change it, put it among the old keys instead, and run `hookwright rekey`.",
  );
}

/** On a schema of any version, or none. */
async function readStoredKeys(sql: Sql): Promise<(StoredKeys & { isRekeying: boolean }) | undefined> {
  const table = await sql.query("select where to_regclass('hookwright.installation') is not null");
  if (table.rowCount === 0) return undefined;
  const { rows } = await sql.query<{ key_id: string; wrapped_keys?: Buffer | null; is_rekeying?: boolean }>(
    "select * from hookwright.installation",
  );
  const [row] = rows;
  return row && { keyId: row.key_id, wrappedKeys: row.wrapped_keys ?? null, isRekeying: row.is_rekeying ?? false };
}

/** Refuses keys that don't include the database's, since they would write secrets that nobody else can read. */
export async function readKeyring(sql: Sql, { secretKey, oldSecretKeys }: GivenKeys): Promise<Keyring> {
  const keyring = new Keyring(secretKey, oldSecretKeys);
  const stored = await readStoredKeys(sql);
  if (stored && !keyring.follow(stored)) throw wrongKey();
  return keyring;
}

/** The first process to open a database marks it with its key. */
export async function claimDatabase(sql: Sql, given: GivenKeys): Promise<Keyring> {
  const { keyId } = new Keyring(given.secretKey);
  await sql.query("insert into hookwright.installation (key_id) values ($1) on conflict do nothing", [keyId]);
  return readKeyring(sql, given);
}

export async function readKeyState(sql: Sql, { secretKey, oldSecretKeys }: GivenKeys): Promise<{ state: KeyState }> {
  const keyring = new Keyring(secretKey, oldSecretKeys);
  const stored = await readStoredKeys(sql);
  if (!stored) return { state: "unclaimed" };
  if (!keyring.follow(stored)) return { state: "wrong" };
  if (keyring.keyId !== keyring.newestKeyId) return { state: "waiting" };
  return { state: stored.isRekeying ? "rekeying" : "current" };
}
