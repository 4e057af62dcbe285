import { setTimeout as sleep } from "node:timers/promises";
import { headerOf } from "@/lib/foundation/encryption/cipher";
import type { Services } from "@/lib/runtime/services";
import { STATUS } from "@/lib/wire/delivery-status";
import { startDatabaseProxy } from "@/testing/database-proxy";
import type { Rig } from "../rig";
import { seedTenant } from "../seed";
import { compare, type Comparison } from "./compare";
import { CHANGES, INFLICT, type Fault, type FaultKind, type Target } from "./faults";
import { startFlakyReceiver } from "./flaky-receiver";
import { Fleet } from "./fleet";
import { publishTo } from "./publisher";
import { seededRandom } from "./seeded-random";

export interface ChaosPlan {
  seed: number;
  events: number;
  /** How long publishing lasts. The faults are spread over it, in an order that the seed decides. */
  seconds: number;
  faults: FaultKind[];
  tell?: (message: string) => void;
}

export interface ChaosReport extends Comparison {
  /** Deliveries that hadn't succeeded when nothing had moved for a minute. */
  stuck: number;
  /** The failures' responses, which are stored encrypted, and how many of them aren't under the key that is current at the end. */
  sealedResponses: number;
  underOldKey: number;
}

const WEBHOOKS = 40;
const isOrdered = (index: number): boolean => index % 4 === 0;

async function inflictAll(target: Target, { seed, seconds, faults, tell }: ChaosPlan): Promise<Fault[]> {
  const random = seededRandom(seed, "faults");
  const shuffled = faults.map((kind) => ({ kind, place: random() })).sort((a, b) => a.place - b.place);
  const startedAt = performance.now();
  const secondsIn = (): number => Math.round((performance.now() - startedAt) / 1000);
  const inflicted: Fault[] = [];
  const mending: Promise<void>[] = [];
  for (const [index, { kind }] of shuffled.entries()) {
    await sleep(
      Math.max(0, startedAt + ((index + 0.5 + random() / 4) / faults.length) * seconds * 1000 - performance.now()),
    );
    tell?.(`${secondsIn()} s: ${kind}`);
    const fault: Fault = { kind, at: performance.now() };
    inflicted.push(fault);
    mending.push(
      INFLICT[kind](target, random()).then(() => {
        if (kind === "freeze a worker") fault.thawedAt = performance.now();
        if (CHANGES.some((change) => change === kind)) tell?.(`${secondsIn()} s: ${kind}: done`);
      }),
    );
  }
  await Promise.all(mending);
  return inflicted;
}

async function countStuck({ db }: Services): Promise<number> {
  let [left, movedAt] = [Infinity, Date.now()];
  for (; left > 0 && Date.now() - movedAt < 60_000; await sleep(500)) {
    const now = await db.delivery.count({ where: { status: { not: STATUS.SUCCESS } } }).catch(() => left);
    if (now < left) [left, movedAt] = [now, Date.now()];
  }
  return left;
}

/** Two web processes and three workers take the events for flaky receivers, a quarter of them ordered, under the faults. */
export async function runChaos(rig: Rig, plan: ChaosPlan): Promise<ChaosReport> {
  const indexes = Array.from({ length: WEBHOOKS }, (_, index) => index);
  // Each failure holds an ordered webhook up for a second.
  const failureRates = indexes.map((index) => (isOrdered(index) ? 0.005 : 0.05));
  using receiver = await startFlakyReceiver(failureRates, seededRandom(plan.seed, "receiver"));
  await using site = await rig.newSite();
  await using proxy = await startDatabaseProxy(site.databaseUrl);
  const retry = { retryPolicy: "CUSTOM", retryDelays: Array<number>(20).fill(1) } as const;
  const { key } = await seedTenant(site.services, receiver.url, WEBHOOKS, (index) => ({
    ...retry,
    ordered: isOrdered(index),
  }));
  const fleet = new Fleet(site, { settings: { DATABASE_URL: proxy.url } });
  await fleet.start();

  const publishing = { urls: fleet.urls, key, random: seededRandom(plan.seed, "publisher") };
  const [acknowledged, faults] = await Promise.all([
    Promise.all(indexes.map((index) => publishTo(publishing, index, plan.events / WEBHOOKS, plan.seconds))),
    inflictAll({ rig, fleet, proxy }, plan),
  ]);
  plan.tell?.("Everything is published; waiting for the last deliveries");
  const stuck = await countStuck(site.services);

  const records = indexes.map((index) => ({
    ordered: isOrdered(index),
    acknowledged: acknowledged[index] ?? [],
    arrivals: receiver.arrivals[index] ?? [],
  }));
  const { rows } = await site.services.pool.query<Pick<ChaosReport, "sealedResponses" | "underOldKey">>(
    `select count(sealed_response)::int as "sealedResponses",
       count(*) filter (where position($1 in sealed_response) <> 1)::int as "underOldKey"
     from hookwright.webhook_execution`,
    [headerOf(site.services.keyring.keyId)],
  );
  return { ...compare(records, faults), stuck, ...(rows[0] as (typeof rows)[number]) };
}
