const FIRST_REPORT_MS = 1000;
const REPORT_EVERY_MS = 5000;

export interface WaitOptions {
  /** Is told what is going on, once that has taken a second, and again every few. */
  report?: (message: string) => void;
  signal?: AbortSignal;
}

/** Says what is going on now. */
export type SetStatus = (message: string) => void;

/** Quick work says nothing, and slow work is never silent. */
export async function withStatus<Result>(
  { report = console.error }: WaitOptions,
  work: (setStatus: SetStatus) => Promise<Result>,
): Promise<Result> {
  let status = "";
  let timer = setTimeout(function tell() {
    if (status) report(status);
    timer = setTimeout(tell, status ? REPORT_EVERY_MS : FIRST_REPORT_MS);
  }, FIRST_REPORT_MS);
  try {
    return await work((message) => (status = message));
  } finally {
    clearTimeout(timer);
  }
}

/** SQL that names the row `a` of pg_stat_activity. It leaves the statement out, which may hold somebody's data. */
export const DESCRIBE_SESSION = `
  format('PostgreSQL session %s (%s)', a.pid, concat_ws(', ',
    nullif(a.application_name, ''), nullif(a.backend_type, 'client backend'), 'user ' || a.usename, 'from ' || host(a.client_addr),
    'in a transaction for ' || extract(epoch from clock_timestamp() - a.xact_start)::int || ' s'))`;
