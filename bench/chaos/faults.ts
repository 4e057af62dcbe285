import { cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "@/lib/foundation/settings/standard-folders";
import type { DatabaseProxy } from "@/testing/database-proxy";
import type { Rig } from "../rig";
import type { Fleet } from "./fleet";

export const ACCIDENTS = [
  "kill a worker",
  "freeze a worker",
  "kill a web process",
  "restart PostgreSQL",
  "crash PostgreSQL",
  "silence every connection",
] as const;
/** What an operator does on purpose, once in a run. Neither may cause a repeat. */
export const CHANGES = ["change the secret key", "upgrade across a migration"] as const;
export type FaultKind = (typeof ACCIDENTS)[number] | (typeof CHANGES)[number];

export interface Fault {
  kind: FaultKind;
  at: number;
  thawedAt?: number;
}

export interface Target {
  rig: Rig;
  fleet: Fleet;
  /** Between every process and PostgreSQL. */
  proxy: DatabaseProxy;
}

// Well past the lease, so that the worker thaws to find its lanes with others.
const FREEZE_MS = 20_000;

const TEST_MIGRATION = `-- compatible: yes
alter table hookwright.webhook_event add data_bytes integer;
alter table hookwright.webhook_delivery add note text;

-- step: batches of hookwright.webhook_event
update hookwright.webhook_event set data_bytes = length(data) where id > $1 and id <= $2;

-- step: indexes
create index concurrently webhook_event_by_size on hookwright.webhook_event (tenant_id, data_bytes);
create index concurrently webhook_delivery_by_note on hookwright.webhook_delivery (note) where note is not null;
`;

/** The built package, with one more migration. */
function nextVersionIn(folder: string): string {
  const root = join(folder, "next-version");
  for (const path of ["package.json", "dist", "prisma/migrations"]) {
    cpSync(join(packageRoot(), path), join(root, path), { recursive: true });
  }
  for (const path of ["node_modules", ".next"]) symlinkSync(join(packageRoot(), path), join(root, path));
  writeFileSync(join(root, "prisma/migrations/9999_chaos.sql"), TEST_MIGRATION);
  return root;
}

function signalPostmaster({ rig }: Target, signal: NodeJS.Signals): Promise<void> {
  const pid = rig.postmasterPid();
  if (pid === undefined) throw new Error("PostgreSQL hasn't come back from the last fault.");
  process.kill(pid, signal);
  return Promise.resolve();
}

/** `pick` chooses the victim, from 0 up to 1. Each resolves once the fleet is whole again. */
export const INFLICT: Record<FaultKind, (target: Target, pick: number) => Promise<void>> = {
  "kill a worker": ({ fleet }, pick) => fleet.kill("worker", pick),
  "freeze a worker": ({ fleet }, pick) => fleet.freeze("worker", pick, FREEZE_MS),
  "kill a web process": ({ fleet }, pick) => fleet.kill("web", pick),
  // PostgreSQL's fast shutdown, and its immediate one, after which it recovers from its log.
  "restart PostgreSQL": (target) => signalPostmaster(target, "SIGINT"),
  "crash PostgreSQL": (target) => signalPostmaster(target, "SIGQUIT"),
  // As in a failover, but harder: the server keeps the lost sessions and their locks.
  "silence every connection": ({ proxy }) => Promise.resolve(proxy.silence()),

  async "change the secret key"({ fleet }) {
    const { nextSecretKey, services } = fleet.site;
    await fleet.roll({
      settings: { HOOKWRIGHT_SECRET_KEY: nextSecretKey, HOOKWRIGHT_OLD_SECRET_KEYS: services.settings.secretKey },
    });
    await fleet.run(["rekey"]);
    await fleet.roll({ settings: { HOOKWRIGHT_OLD_SECRET_KEYS: "" } });
  },
  async "upgrade across a migration"({ fleet }) {
    const root = nextVersionIn(fleet.site.folder);
    await fleet.run(["migrate"], root);
    await fleet.roll({ root });
  },
};
