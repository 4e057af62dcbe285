import { setTimeout as sleep } from "node:timers/promises";
import type { Pool, PoolClient } from "pg";
import { inTransaction } from "@/lib/foundation/db/statement";
import { StartupError } from "@/lib/foundation/errors";
import { JOBS_SCHEMA } from "@/lib/foundation/jobs/queues";
import {
  confirmedProcesses,
  describeProcess,
  liveProcesses,
  type RunningProcess,
} from "@/lib/foundation/processes/registry";
import { wrongKey } from "./installation-keys";
import type { Keyring, StoredKeys } from "./keyring";

const POLL_MS = 100;
const QUIET_MS = 1000;
/** No transaction of ours lasts longer. One of the host application's may, but it encrypts nothing. */
const MAX_TRANSACTION_MS = 60_000;

export interface Rekeying {
  pool: Pool;
  keyring: Keyring;
  signal: AbortSignal;
  tell: (message: string) => void;
}

/** Heartbeats wait while the transaction lasts, so no process can join unseen. */
async function lockKeys(client: PoolClient, keyring: Keyring): Promise<void> {
  const { rows } = await client.query<StoredKeys>(
    `select key_id as "keyId", wrapped_keys as "wrappedKeys" from hookwright.installation for update`,
  );
  if (!rows.every((stored) => keyring.follow(stored))) throw wrongKey();
}

async function storeKeys(client: PoolClient, { keyId, wrappedKeys }: StoredKeys, isRekeying: boolean): Promise<void> {
  await client.query("update hookwright.installation set key_id = $1, wrapped_keys = $2, is_rekeying = $3", [
    keyId,
    wrappedKeys,
    isRekeying,
  ]);
}

/** Makes the newest key the database's, unless it is already. Refuses while a live process lacks it. */
async function switchKey({ pool, keyring, signal, tell }: Rekeying): Promise<void> {
  const lacksKey = ({ keyIds }: RunningProcess): boolean => !keyIds.includes(keyring.newestKeyId);
  const onWait = (silent: RunningProcess[]): void =>
    tell(`Waiting to see whether these still run: ${silent.map(describeProcess).join(", ")}.`);
  const refuse = (lacking: RunningProcess[]): void => {
    if (lacking.length === 0) return;
    throw new StartupError(
      `Nothing was changed, because these processes don't have the new key:\n\n` +
        lacking.map((each) => `  ${describeProcess(each)}\n`).join("") +
        "\nRestart them with the same HOOKWRIGHT_SECRET_KEY and HOOKWRIGHT_OLD_SECRET_KEYS as here, then run this again.",
    );
  };
  refuse(await confirmedProcesses(pool, lacksKey, { signal, onWait }));
  await inTransaction(pool, async (client) => {
    await lockKeys(client, keyring);
    if (keyring.keyId === keyring.newestKeyId) return;
    refuse((await liveProcesses(client)).filter(lacksKey));
    await storeKeys(client, keyring.afterSwitch(), true);
  });
}

async function writingTransactions(pool: Pool): Promise<string[]> {
  const { rows } = await pool.query<{ id: string }>(
    `select distinct virtualtransaction as id from pg_locks join pg_class c on c.oid = relation
     where database = (select oid from pg_database where datname = current_database())
       and relnamespace in ('hookwright'::regnamespace, '${JOBS_SCHEMA}'::regnamespace)
       and mode in ('RowShareLock', 'RowExclusiveLock')`,
  );
  return rows.map(({ id }) => id);
}

/** Returns once everything is encrypted with the newest key from now on, and what was encrypted before is committed. */
export async function startUsingNewestKey(rekeying: Rekeying): Promise<void> {
  const { pool, keyring, signal, tell } = rekeying;
  if (keyring.keyId !== keyring.newestKeyId) await switchKey(rekeying);
  const lags = ({ sealingKeyId }: RunningProcess): boolean => sealingKeyId !== keyring.newestKeyId;
  while ((await liveProcesses(pool)).some(lags)) await sleep(POLL_MS, null, { signal });

  const deadline = performance.now() + MAX_TRANSACTION_MS;
  for (
    let open = await writingTransactions(pool), polls = 0;
    open.length > 0 && performance.now() < deadline;
    polls++
  ) {
    if (polls === QUIET_MS / POLL_MS) tell("Waiting up to a minute for transactions that began under the old key.");
    await sleep(POLL_MS, null, { signal });
    open = (await writingTransactions(pool)).filter((id) => open.includes(id));
  }
}

export function requireNewestKey(keyring: Keyring): void {
  if (keyring.keyId !== keyring.newestKeyId) throw new StartupError("Another change of the key has begun meanwhile.");
}

/** Records that nothing is under an earlier key. */
export function retireEarlierKeys({ pool, keyring }: Rekeying): Promise<void> {
  return inTransaction(pool, async (client) => {
    await lockKeys(client, keyring);
    requireNewestKey(keyring);
    await storeKeys(client, keyring.afterRekey(), false);
  });
}
