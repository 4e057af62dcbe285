// From the publish to the arrival, beside the bare relay: 100 tenants, each with its webhooks at an HTTPS origin of its own.
import { setTimeout as sleep } from "node:timers/promises";
import {
  connectToApi,
  event,
  publishFlatOut,
  publishSteadily,
  requireAccepted,
  roundTrips,
  timedEvent,
} from "../api-load";
import { startChild } from "../child";
import { rateOf, startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { median, microseconds, percentile, progress, type Figure } from "../figures";
import type { RelaySettings } from "../processes/bare-relay";
import type { Measure, Rig } from "../rig";
import { seedTenant } from "../seed";
import { describeUsage, treeMegabytes } from "../usage";

const TENANTS = 100;
const CONNECTIONS = 64;
const PER_SECOND = 100;

/** Hookwright or the relay. */
interface Contender {
  url: string;
  pid: number;
  roles: string[];
  keys: string[];
  receiver: CountingReceiver;
  webhooksEach: number;
  bytes(): Promise<number>;
  measure: Measure;
}

interface Plan<Turn> {
  webhooksEach: number;
  path: string;
  warmUp(contender: Contender): Promise<unknown>;
  turn(contender: Contender): Promise<Turn>;
}

interface Turns<Turn> {
  hookwright: Turn[];
  relay: Turn[];
}

async function takeTurns<Turn>(rig: Rig, rounds: number, plan: Plan<Turn>): Promise<Turns<Turn>> {
  const { webhooksEach, path } = plan;
  await using site = await rig.newSite();
  await using relayDatabase = await rig.newDatabase();
  await using receiver = await startCountingReceiver(TENANTS);
  const tenants: RelaySettings["tenants"] = [];
  for (const origin of receiver.origins) {
    const { id, key, webhookIds } = await seedTenant(site.services, origin + path, webhooksEach);
    tenants.push({ id, key, urls: webhookIds.map((_, index) => `${origin}${path}/${index}`) });
  }
  await using relayProcess = startChild("bare-relay");
  const settings: RelaySettings = { databaseUrl: relayDatabase.databaseUrl, tenants };
  const { url } = await relayProcess.ask<{ url: string }>(settings);
  const started = await site.start();

  const common = { keys: tenants.map(({ key }) => key), receiver, webhooksEach, measure: rig.measure };
  const relay: Contender = { ...common, ...relayDatabase, url, pid: relayProcess.pid, roles: ["relay"] };
  const hookwright: Contender = { ...site, ...started, ...common, roles: ["web", "worker"] };
  progress("Warming both up");
  await plan.warmUp(relay);
  await plan.warmUp(hookwright);
  const turns: Turns<Turn> = { hookwright: [], relay: [] };
  for (let round = 1; round <= rounds; round++) {
    progress(`Round ${round} of ${rounds}`);
    turns.relay.push(await plan.turn(relay));
    turns.hookwright.push(await plan.turn({ ...hookwright, measure: site.measure }));
  }
  return turns;
}

function medians<Name extends string>(
  { hookwright, relay }: Turns<Record<NoInfer<Name>, number>>,
  name: Name,
): { value: number; baseline: number } {
  return { value: median(hookwright.map((turn) => turn[name])), baseline: median(relay.map((turn) => turn[name])) };
}

interface FlatOut {
  rate: number;
  /** As the last publish is answered. */
  megabytes: number;
  bytesEach: number;
  cost: string;
}

/** Waits for the last outcomes to be recorded, which would otherwise fall into the other's turn. */
async function settledBytes(contender: Contender): Promise<number> {
  for (let before = 0; ; await sleep(500)) {
    const now = await contender.bytes();
    if (now === before) return now;
    before = now;
  }
}

async function runFlatOut(contender: Contender, events: number): Promise<FlatOut> {
  const { receiver } = contender;
  const deliveries = events * contender.webhooksEach;
  await using api = connectToApi(contender.url, contender.keys, CONNECTIONS);
  await receiver.reset();
  const bytesBefore = await contender.bytes();
  const { usage, ...figures } = await contender.measure(async () => {
    const startedAt = microseconds();
    requireAccepted(await publishFlatOut(() => api.publish(event("to.all")), CONNECTIONS, events));
    const megabytes = treeMegabytes(contender.pid);
    return { megabytes, rate: rateOf(await receiver.waitFor(deliveries), startedAt) };
  });
  const bytesEach = ((await settledBytes(contender)) - bytesBefore) / deliveries;
  return { ...figures, bytesEach, cost: describeUsage(usage, deliveries, contender.roles) };
}

function flatOut(webhooksEach: number, events: number): Plan<FlatOut> {
  return {
    webhooksEach,
    path: "",
    warmUp: (contender) => runFlatOut(contender, events / 2),
    turn: (contender) => runFlatOut(contender, events),
  };
}

/** With a line for each turn, which shows how far they differ and where the time goes. */
function rateFigure(measure: string, turns: Turns<FlatOut>, atLeast: number): Figure {
  const notes = [...turns.hookwright, ...turns.relay].map(({ rate, cost }) => `${Math.round(rate)}/s, ${cost}`);
  return { measure, ...medians(turns, "rate"), unit: "/s", atLeast, notes };
}

export async function single(rig: Rig, rounds: number): Promise<Figure[]> {
  const turns = await takeTurns(rig, rounds, flatOut(1, 20_000));
  return [
    rateFigure("Single publishes, until the last arrives", turns, 1),
    { measure: "Memory under that load", ...medians(turns, "megabytes"), unit: "MB", atMost: 2 },
    { measure: "Stored for each delivery", ...medians(turns, "bytesEach"), unit: "B", atMost: 1.8 },
  ];
}

export async function fanOut(rig: Rig, rounds: number): Promise<Figure[]> {
  return [rateFigure("Deliveries at 10 webhooks an event", await takeTurns(rig, rounds, flatOut(10, 4000)), 0.9)];
}

async function runSteadily(
  contender: Contender,
  seconds: number,
): Promise<{ median: number; p95: number; roundTrip: number }> {
  const { receiver } = contender;
  await using api = connectToApi(contender.url, contender.keys);
  await receiver.reset();
  return await contender.measure(async () => {
    const answers = await publishSteadily(() => api.publish(timedEvent("to.all")), PER_SECOND, PER_SECOND * seconds);
    const { latenciesMs } = await receiver.waitFor(requireAccepted(answers).length);
    return { median: median(latenciesMs), p95: percentile(latenciesMs, 95), roundTrip: median(roundTrips(answers)) };
  });
}

export async function latency(rig: Rig, rounds: number): Promise<Figure[]> {
  const turns = await takeTurns(rig, rounds, {
    webhooksEach: 1,
    path: "/timed",
    // At the measured rate, the compiler would need a minute to see as many events.
    warmUp: (contender) => runFlatOut(contender, 5000).then(() => runSteadily(contender, 2)),
    turn: (contender) => runSteadily(contender, 10),
  });
  const arrival = medians(turns, "median");
  return [
    { measure: `Publish to arrival at ${PER_SECOND}/s, median`, ...arrival, unit: "ms", atMost: 1.5 },
    { measure: "The same, p95", ...medians(turns, "p95"), unit: "ms", atMost: 2.5 },
    {
      measure: "The median, against the publish call's round trip",
      value: arrival.value,
      baseline: medians(turns, "roundTrip").value,
      unit: "ms",
      atMost: 5,
    },
  ];
}
