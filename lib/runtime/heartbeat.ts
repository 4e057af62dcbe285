import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Pool } from "pg";
import type { Logger } from "pino";
import { statement } from "@/lib/foundation/db/statement";
import { isDatabaseUnavailable, withTimeout } from "@/lib/foundation/db/unavailable";
import { wrongKey } from "@/lib/foundation/encryption/installation-keys";
import type { Keyring, StoredKeys } from "@/lib/foundation/encryption/keyring";
import { StartupError } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import type { ProcessRole } from "@/lib/foundation/log";
import { lastMigration } from "@/lib/foundation/migrations/migration-files";
import { requireUsableSchema } from "@/lib/foundation/migrations/schema-version";
import { HEARTBEAT_MS, type RunningProcess } from "@/lib/foundation/processes/registry";
import { version } from "@/package.json";

// The lock makes it take turns with a change of key: either that sees this process, or this process sees the new key.
const recordHeartbeat = statement<[process: Omit<RunningProcess, "seenAt">], StoredKeys & { now: Date }>(
  "record-heartbeat",
  `with keys as (select key_id, wrapped_keys from hookwright.installation for share),
   heartbeat as (
     insert into hookwright.process (id, role, host, pid, version, migration, key_ids, sealing_key_id, clock_offset_ms, seen_at)
     select p.*, clock_timestamp()
     from keys, json_to_record($1) as p(id uuid, role text, host text, pid int, version text, migration text,
       "keyIds" text[], "sealingKeyId" text, "clockOffsetMs" float8)
     where key_id = any("keyIds")
     on conflict (id) do update
       set sealing_key_id = excluded.sealing_key_id, clock_offset_ms = excluded.clock_offset_ms, seen_at = excluded.seen_at
   )
   select key_id as "keyId", wrapped_keys as "wrappedKeys", clock_timestamp() as now from keys`,
);

const forgetProcess = statement<[id: string]>(
  "forget-process",
  `delete from hookwright.process where id in (
     select id from hookwright.process where id = $1 or seen_at < now() - interval '1 hour' for update skip locked)`,
);

export interface Heartbeat {
  /** Aborts, with the error to report, if the database has gone over to a key or a schema that this process lacks. */
  leftBehind: AbortSignal;
  stop(): Promise<void>;
}

/** Keeps this process's row in the registry, and its keyring on the key that the database names. */
export async function startHeartbeat(
  { pool, keyring, log }: { pool: Pool; keyring: Keyring; log: Logger },
  role: ProcessRole,
): Promise<Heartbeat> {
  const migration = await lastMigration();
  const self = { id: newId(), role, host: hostname(), pid: process.pid, version, migration, clockOffsetMs: 0 };
  const [stopping, leftBehind] = [new AbortController(), new AbortController()];

  let lastBeatAt = -Infinity;

  async function beat(): Promise<void> {
    const [sealingKeyId, sentAt] = [keyring.keyId, Date.now()];
    const [stored] = await recordHeartbeat(pool, { ...self, keyIds: keyring.givenKeyIds, sealingKeyId });
    if (!stored || !keyring.follow(stored)) throw wrongKey();
    // The database read its clock between our two readings, however long the statement waited.
    self.clockOffsetMs = Math.max(sentAt - +stored.now, 0) + Math.min(Date.now() - +stored.now, 0);
    // `migrate` takes no incompatible step beside a process that it hears from.
    if (Date.now() - lastBeatAt > 3 * HEARTBEAT_MS) await requireUsableSchema(pool);
    lastBeatAt = sentAt;
    if (keyring.keyId === sealingKeyId) return;
    if (self.role !== "cli") log.info("The database has a new secret key, and this process now encrypts with it");
    await beat();
  }

  async function keepBeating(): Promise<void> {
    const signal = AbortSignal.any([stopping.signal, leftBehind.signal]);
    while (await sleep(HEARTBEAT_MS, true, { signal }).catch(() => false)) {
      await beat().catch((err: unknown) => {
        if (err instanceof StartupError) leftBehind.abort(err);
        else if (!isDatabaseUnavailable(err)) log.warn({ err }, "This process couldn't record its heartbeat");
      });
    }
  }

  await beat();
  if (role !== "cli" && keyring.keyId !== keyring.newestKeyId) {
    log.info("An old secret key is still in use. Once every process has the new one, run `hookwright rekey`");
  }
  const beating = keepBeating();
  return {
    leftBehind: leftBehind.signal,
    async stop() {
      stopping.abort();
      // A row that stays behind soon counts as gone.
      await withTimeout(beating.then(() => forgetProcess(pool, self.id))).catch(() => undefined);
    },
  };
}
