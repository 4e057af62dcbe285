import { readKeyState, wrongKey } from "@/lib/foundation/encryption/installation-keys";
import { confirmedProcesses, describeProcess, HEARTBEAT_MS, liveProcesses } from "@/lib/foundation/processes/registry";
import { OVERDUE_SECONDS, readDeliveryHealth } from "@/lib/reporting/monitoring/check-delivery";
import { secretKeyIn } from "../secret-key-file";
import { failure, NotChecked, ok, warning, type Finding } from "./finding";
import { databaseOf, settingsOf, type Subject } from "./subject";

/** Ids, and so the order of the history, carry each process's time. A second factor's code lasts 30 s. */
const CLOCK_OFFSET_MS = { warning: 2000, failure: 30_000 };

export async function checkClocks(subject: Subject): Promise<Finding> {
  const { client } = databaseOf(subject);
  const sentAt = Date.now();
  const { rows } = await client.query<{ now: Date }>("select clock_timestamp() as now");
  const now = Number(rows[0]?.now);
  // The database read its clock between our two readings.
  const own = { name: "This machine", offsetMs: Math.max(sentAt - now, 0) + Math.min(Date.now() - now, 0) };
  const processes = subject.hasSchema ? await liveProcesses(client) : [];
  const clocks = [
    own,
    ...processes.map((each) => ({ name: `The ${describeProcess(each)}`, offsetMs: each.clockOffsetMs })),
  ];

  const wrong = clocks.filter(({ offsetMs }) => Math.abs(offsetMs) > CLOCK_OFFSET_MS.warning);
  if (wrong.length === 0) {
    return ok(`This machine and every running process are within ${CLOCK_OFFSET_MS.warning / 1000} s of the database.`);
  }
  const found = wrong.map(
    ({ name, offsetMs }) =>
      `${name} is ${Math.round(Math.abs(offsetMs) / 1000)} s ${offsetMs > 0 ? "ahead of" : "behind"} the database.`,
  );
  const isFar = wrong.some(({ offsetMs }) => Math.abs(offsetMs) > CLOCK_OFFSET_MS.failure);
  return (isFar ? failure : warning)(`${found.join(" ")} Have NTP keep the time there, and on the database's machine.`);
}

export async function checkKey(subject: Subject): Promise<Finding> {
  const { client } = databaseOf(subject);
  const given = settingsOf(subject, /^(DATABASE_URL|HOOKWRIGHT_(SECRET_KEY|OLD_SECRET_KEYS|DATA_DIR))$/);
  // No key is made here: a private database exists, or there would be no client.
  const { state } = await readKeyState(client, { ...given, secretKey: given.secretKey ?? secretKeyIn(given.dataDir) });
  const keep = "Keep HOOKWRIGHT_OLD_SECRET_KEYS until it says that they can go.";
  return {
    current: ok("It is the database's."),
    unclaimed: ok("The database has none yet, and will take this one."),
    wrong: failure(wrongKey().message),
    waiting: warning(
      `The database is still under an old key. Once every process has the new one, run \`hookwright rekey\`. ${keep}`,
    ),
    rekeying: warning(
      `A change of key has begun and not finished. Run \`hookwright rekey\`, unless it is running. ${keep}`,
    ),
  }[state];
}

export async function checkWorkers(subject: Subject): Promise<Finding> {
  const { client } = databaseOf(subject);
  if (!subject.hasSchema) throw new NotChecked("schema");
  const signal = AbortSignal.timeout(3 * HEARTBEAT_MS);
  const workers = await confirmedProcesses(client, ({ role }) => role === "worker", { signal }).catch(
    (error: unknown) => {
      if (signal.aborted) return [];
      throw error;
    },
  );
  if (workers.length === 0) {
    return failure(
      "None is running, so events are stored and not sent. Run `hookwright worker`, or `hookwright start`.",
    );
  }
  const versions = [...new Set(workers.map(({ version }) => version))];
  const found = `${workers.length} running, of version ${versions.join(" and ")}`;
  const { overdueSeconds } = await readDeliveryHealth({ pool: client });
  if (overdueSeconds > OVERDUE_SECONDS) {
    return failure(
      `${found}, but deliveries are ${Math.floor(overdueSeconds / 60)} minutes late. Read the workers' logs, and add workers if they are busy.`,
    );
  }
  return versions.length > 1 ? warning(`${found}. Finish the upgrade, by restarting the older ones.`) : ok(`${found}.`);
}
