import { setTimeout as sleep } from "node:timers/promises";
import type { DatabaseProxy } from "@/testing/database-proxy";
import type { Launched } from "@/testing/running-app";
import { stopProcess, type Rig, type Site } from "../rig";

export const FAULT_KINDS = [
  "kill a worker",
  "freeze a worker",
  "kill a web process",
  "restart PostgreSQL",
  "crash PostgreSQL",
  "silence every connection",
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export interface Fault {
  kind: FaultKind;
  at: number;
  thawedAt?: number;
}

export interface Fleet {
  rig: Rig;
  site: Site;
  /** Between every process and PostgreSQL. */
  proxy: DatabaseProxy;
  webs: (Launched & { url: string })[];
  workers: Launched[];
}

// Well past the lease, so that the worker thaws to find its lanes with others.
const FREEZE_MS = 20_000;

export const through = (proxy: DatabaseProxy): Record<string, string> => ({ DATABASE_URL: proxy.url });

function signalPostmaster({ rig }: Fleet, signal: NodeJS.Signals): Promise<void> {
  const pid = rig.postmasterPid();
  if (pid === undefined) throw new Error("PostgreSQL hasn't come back from the last fault.");
  process.kill(pid, signal);
  return Promise.resolve();
}

/** `pick` chooses the victim, from 0 up to 1. Each resolves once the fleet is whole again. */
export const INFLICT: Record<FaultKind, (fleet: Fleet, pick: number) => Promise<void>> = {
  async "kill a worker"({ site, proxy, workers }, pick) {
    for (const worker of workers.splice(pick * workers.length, 1)) await stopProcess(worker);
    workers.push(await site.startWorker(through(proxy)));
  },
  async "freeze a worker"({ workers }, pick) {
    const frozen = workers.splice(pick * workers.length, 1);
    frozen[0]?.child.kill("SIGSTOP");
    await sleep(FREEZE_MS);
    frozen[0]?.child.kill("SIGCONT");
    workers.push(...frozen);
  },
  async "kill a web process"({ site, proxy, webs }, pick) {
    for (const web of webs.splice(pick * webs.length, 1)) {
      await stopProcess(web);
      webs.push(await site.startWeb(Number(new URL(web.url).port), through(proxy)));
    }
  },
  // PostgreSQL's fast shutdown, and its immediate one, after which it recovers from its log.
  "restart PostgreSQL": (fleet) => signalPostmaster(fleet, "SIGINT"),
  "crash PostgreSQL": (fleet) => signalPostmaster(fleet, "SIGQUIT"),
  // As in a failover, but harder: the server keeps the lost sessions and their locks.
  "silence every connection": ({ proxy }) => Promise.resolve(proxy.silence()),
};
