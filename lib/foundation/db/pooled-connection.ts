import { randomBytes } from "node:crypto";
import pg from "pg";
import { applySettings, Connection, TIME_SETTINGS, withoutName, type ConnectionConfig } from "./connection";
import { TAG_LENGTH, type Session } from "./silent-sessions";

const BEGIN = /^\s*begin\s*(?:;|$)/i;
/** PostgreSQL refuses these in a transaction. They need none of our settings. */
const MAINTENANCE = /^\s*(?:vacuum|reindex|(?:create|drop) index concurrently)\b/i;
/** A ping, or the end of a transaction that has already ended. */
const NO_WORK = /^(?:commit|rollback)?$/i;
const MAX_NAME_LENGTH = 63;

type Callback = (error: unknown, result?: unknown) => void;

/**
 * A connection to a pooler in transaction mode, where each transaction may get another session and leaves it to other
 * clients. So every statement runs in a transaction that starts with our settings, and none is prepared under a name.
 */
export class PooledConnection extends Connection {
  private readonly name: string;
  private begin = "begin";
  private isMaintaining = false;
  private readonly waiting: (() => void)[] = [];

  constructor(config: ConnectionConfig = {}) {
    super({ ...withoutName(config), pipeline: true });
    this.name = config.application_name ?? "";
    this.on("drain", () => this.sendWaiting()).on("error", () => this.sendWaiting());
    this.on("end", () => {
      this.failure ??= new Error("it was closed");
      this.sendWaiting();
    });
  }

  /** The server process differs from one transaction to the next, so a tag in `application_name` stands for it. */
  protected override async setUp(): Promise<Session> {
    const tag = randomBytes(TAG_LENGTH / 2).toString("hex");
    const name = this.name.replace(/[^ -~]/g, "?").slice(0, MAX_NAME_LENGTH - TAG_LENGTH - 1);
    // The expressions are worked out once, since a query would have to come after any SET TRANSACTION.
    const { rows } = await this.query<Record<string, string>>(
      applySettings({ ...TIME_SETTINGS, ...this.config.settings }, "transaction"),
    );
    const settings = Object.entries({ ...rows[0], application_name: `${name} ${tag}` });
    this.begin = [
      "begin isolation level read committed",
      ...settings.map(([setting, value]) => `set local ${setting} = ${pg.escapeLiteral(value)}`),
    ].join("; ");
    return { id: tag, isOwn: false };
  }

  protected override canAsk(): boolean {
    return !this.isMaintaining;
  }

  /** One call at a time, since only an answer says whether a transaction is open. */
  protected override send(...args: unknown[]): unknown {
    const callback = typeof args.at(-1) === "function" ? (args.pop() as Callback) : undefined;
    const [given, values] = args as [string | pg.QueryConfig, unknown[]?];
    const query = {
      ...(typeof given === "string" ? { text: given } : given),
      ...(values && { values }),
      name: undefined,
    };
    const answer = new Promise((resolve) => this.waiting.push(() => resolve(this.sendNow(query))));
    this.sendWaiting();
    if (!callback) return answer;
    return void answer.then((result) => callback(null, result), callback);
  }

  private sendWaiting(): void {
    while (this.waiting.length > 0 && (!this.isBusy || this.failure)) this.waiting.shift()?.();
  }

  private async sendNow(query: pg.QueryConfig): Promise<unknown> {
    this.isMaintaining = MAINTENANCE.test(query.text);
    if (this.getTransactionStatus() !== "I" || this.isMaintaining || NO_WORK.test(query.text)) return super.send(query);
    if (BEGIN.test(query.text))
      return super.send({ ...query, text: query.text.replace(BEGIN, () => `${this.begin};`) });

    // In one write, so that it costs no further round trip. After a failure, the commit rolls back.
    this.stream.cork();
    const steps = [this.begin, query, "commit"].map((step) => super.send(step) as Promise<unknown>);
    this.stream.uncork();
    await Promise.allSettled(steps);
    const [, result] = await Promise.all(steps);
    return result;
  }
}
