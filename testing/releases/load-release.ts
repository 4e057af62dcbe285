import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { Settings } from "@/lib/foundation/settings/settings";
import { createEmptyDatabase, queryOnce } from "../database";
import { startMailServer } from "../mail-server";
import type { Receiver } from "../receiver";
import { newReceiver } from "../tenant";
import type { Known, RecordedAnswer } from "./fill-release";
import { healthyAnswer, HOST_ROLE, PUBLIC_URL } from "./scenario";

/** The versions that record-release.ts has recorded. */
export const RELEASES = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

/** Long enough for the dead worker's leases to end and the 90 s retry to be due, and within a portal link's life. */
const DOWNTIME_MS = 100_000;

/**
 * The database of a release, not yet upgraded, as if that had stopped a moment ago. An installation that is started with
 * `database` and `settings` sends all its requests to `receiver` and its e-mail to `mail`, and drops the database.
 */
export async function loadRelease(version: string) {
  const read = (file: string) => readFileSync(join(import.meta.dirname, version, file), "utf8");
  const known: Known & { recordedAt: string; secretKey: string } = JSON.parse(read("known.json"));
  const lines = read("answers.jsonl").trim().split("\n");
  const database = await createEmptyDatabase();
  await queryOnce(
    database.url,
    `do $$ begin create role "${HOST_ROLE}"; exception when duplicate_object or unique_violation then end $$`,
  );
  await queryOnce(database.url, read("database.sql"));
  const movedMs = Date.now() - DOWNTIME_MS - Date.parse(known.recordedAt);
  await moveTimes(database.url, movedMs);

  const [receiver, mail] = [await newReceiver(healthyAnswer(known.oldSecrets.plugin)), await startMailServer()];
  onTestFinished(mail.close);
  const settings = {
    secretKey: known.secretKey,
    publicUrl: PUBLIC_URL,
    egressProxy: await tunnelAllTo(receiver),
    smtpUrl: mail.url,
    mailFrom: "hooks@example.com",
  } satisfies Partial<Settings>;
  const answers: RecordedAnswer[] = lines.map((line) => JSON.parse(line));
  return { database, settings, known, answers, movedMs, receiver, mail };
}

/** Ids keep their time, since encrypted values are bound to them. So do events, whose signed bodies hold theirs. */
async function moveTimes(url: string, ms: number): Promise<void> {
  const updates = await queryOnce(
    url,
    `select format('update %s set %s', attrelid::regclass, string_agg(format(
       case attname when 'hour' then 'hour = date_trunc(''hour'', %I + %L, ''UTC'')' else '%1$I = %1$I + %2$L' end,
       attname, make_interval(secs => ${ms / 1000})), ', ')) as statement
     from pg_attribute join pg_class on pg_class.oid = attrelid
     where relnamespace::regnamespace::text like 'hookwright%' and relkind = 'r' and atttypid = 'timestamptz'::regtype
       and relname <> 'webhook_event' and not (relname like 'webhook_delivery%' and attname = 'created_at')
     group by attrelid`,
  );
  await queryOnce(url, updates.map(({ statement }) => statement).join(";\n"));
}

/** The stored URLs have the port of a receiver that is long gone. This proxy connects to nothing, whatever it is asked. */
async function tunnelAllTo(receiver: Receiver): Promise<string> {
  const proxy = createServer().on("connect", (_request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    receiver.server.emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;
}
