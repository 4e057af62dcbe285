import { setTimeout as sleep } from "node:timers/promises";
import type { ClientBase } from "pg";
import { DESCRIBE_SESSION, type SetStatus } from "./status";

// Each try may wait longer, or overlapping transactions that all outlast it would keep it out for ever. The most is
// under PostgreSQL's deadlock_timeout of 1 s, so that in a deadlock it is the migration that yields.
const WAIT_STEP_MS = 200;
const MAX_WAIT_MS = 800;
const SAMPLE_MS = 25;
const [LOCK_TIMEOUT, DEADLOCK, CANCELLED] = ["55P03", "40P01", "57014"];

interface Blockage {
  /** Null if it is a row or a transaction that is waited for. */
  table: string | null;
  sessions: string;
  transactions: string[];
}

// The cheap look at pg_stat_activity spares the lock manager while nothing is waited for.
const SELECT_BLOCKAGE = `
  select
    (select format('%s.%I', relnamespace::regnamespace, relname) from pg_locks join pg_class c on c.oid = relation
     where pid = $1 and not granted and locktype = 'relation' and relkind in ('r', 'p')) as table,
    coalesce((select string_agg(${DESCRIBE_SESSION}, ', ') from pg_stat_activity a where pid = any(pids)),
      'a prepared transaction') as sessions,
    array(select distinct virtualtransaction from pg_locks where pid = any(pids) and locktype = 'virtualxid') as transactions
  from (select pg_blocking_pids(pid) as pids from pg_stat_activity where pid = $1 and wait_event_type = 'Lock' offset 0) as own
  where pids <> '{}'`;

const SELECT_STILL_OPEN = `
  select ${DESCRIBE_SESSION} as session from pg_stat_activity a
  where pid in (select pid from pg_locks where virtualtransaction = any($1) and locktype = 'virtualxid')`;

/** The connection that migrates, and a second one that sees what it waits for. */
export class MigrationSession {
  private task = "";

  constructor(
    readonly client: ClientBase,
    private readonly pid: number,
    private readonly watcher: ClientBase,
    private readonly setStatus: SetStatus,
  ) {}

  begin(task: string): void {
    this.task = task;
    this.show();
  }

  /**
   * Runs `work` in a transaction that gives way. Whoever wants a table queues behind one who waits to alter it, so the
   * transaction is rolled back once it has waited too long, for all of its locks together, and tried again later.
   */
  async transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    for (let waitMs = WAIT_STEP_MS; ; waitMs = Math.min(waitMs + WAIT_STEP_MS, MAX_WAIT_MS)) {
      let last: Blockage | undefined;
      let hasCancelled = false;
      await this.client.query(`begin isolation level read committed; set local lock_timeout = ${waitMs}`);
      try {
        const result = await this.watch(work(), async (blockage, waitedMs) => {
          last = blockage;
          // lock_timeout counts each lock by itself.
          if (waitedMs < waitMs || hasCancelled) return;
          hasCancelled = true;
          await this.watcher.query("select pg_cancel_backend($1)", [this.pid]);
        });
        await this.client.query("commit");
        return result;
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        // After any other failure, closing the connection rolls back.
        if (code !== LOCK_TIMEOUT && code !== DEADLOCK && !(code === CANCELLED && hasCancelled)) throw error;
        await this.client.query("rollback");
      }
      if (last) await this.outlast(last);
      await sleep(waitMs);
      this.show();
    }
  }

  /** For a statement whose locks keep no reader or writer out, so that it may wait for as long as it takes. */
  async patiently(sql: string): Promise<void> {
    await this.watch(this.client.query(sql));
  }

  /** Waits, in nobody's way, for these transactions to end: until then another try would only hold others up again. */
  private async outlast(blockage: Blockage): Promise<void> {
    // Autovacuum yields, but only to one who has waited for deadlock_timeout.
    if (blockage.table) await this.patiently(`begin; lock ${blockage.table} in share update exclusive mode; commit`);
    for (; ; await sleep(WAIT_STEP_MS)) {
      const { rows } = await this.client.query<{ session: string }>(SELECT_STILL_OPEN, [blockage.transactions]);
      if (rows.length === 0) return;
      this.show({ ...blockage, sessions: rows.map(({ session }) => session).join(", ") });
    }
  }

  private async watch<Result>(
    work: Promise<Result>,
    onBlocked?: (blockage: Blockage, waitedMs: number) => Promise<void>,
  ): Promise<Result> {
    const ended = new AbortController();
    const end = (): void => ended.abort();
    work.then(end, end);
    const isRunning = (): Promise<boolean> => sleep(SAMPLE_MS, true, { signal: ended.signal }).catch(() => false);
    for (let waitedMs = 0, sampledAt = performance.now(); await isRunning(); sampledAt = performance.now()) {
      const [blockage] = (await this.watcher.query<Blockage>(SELECT_BLOCKAGE, [this.pid])).rows;
      if (!ended.signal.aborted) this.show(blockage);
      if (blockage) await onBlocked?.(blockage, (waitedMs += performance.now() - sampledAt));
    }
    return work;
  }

  private show(blockage?: Blockage): void {
    const waiting =
      blockage && `: waiting for ${blockage.sessions}${blockage.table ? ` to let go of ${blockage.table}` : ""}`;
    this.setStatus(`${this.task}${waiting ?? ""}.`);
  }
}
