// What many busy webhooks, or slow receivers, do to a worker.
import { availableParallelism } from "node:os";
import { connectToApi, publishSteadily, requireAccepted, timedEvent, type Publish } from "../api-load";
import { rateOf, startCountingReceiver } from "../counting-receiver";
import { percentile, progress, type Figure } from "../figures";
import type { Delay, Tally } from "../processes/receiver";
import type { Rig } from "../rig";
import { inChunks, seedBacklog, seedTenant, settle } from "../seed";
import { describeUsage, type Usage } from "../usage";

const PER_SECOND = 50;
const SECONDS = 20;
const WARM_UP_EVENTS = 20;
// More than this machine can send in that time.
const BACKLOG = 90_000 * availableParallelism();

interface Crowd {
  /** They share the busy webhooks evenly. */
  neighbours: number;
  busyWebhooks: number;
  ownWebhooks: number;
  delay?: Delay;
}

/** What arrives of a tenant's steady events, while each of its neighbours' webhooks has a backlog. */
async function sendBeside(
  rig: Rig,
  { neighbours, busyWebhooks, ownWebhooks, delay }: Crowd,
): Promise<Tally & { notes: string[] }> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  await using busyReceiver = await startCountingReceiver();
  const { key } = await seedTenant(site.services, `${receiver.url}/timed`, ownWebhooks);
  progress(`Storing a backlog for ${busyWebhooks.toLocaleString("en")} webhooks`);
  const backlog = Math.ceil(BACKLOG / busyWebhooks) * busyWebhooks;
  await inChunks(neighbours, 1, async () => {
    const busy = await seedTenant(site.services, busyReceiver.url, busyWebhooks / neighbours);
    await seedBacklog(site.services, busy, backlog / neighbours, { toAll: true });
  });
  await settle(site.services);
  const started = await site.start();
  await using api = connectToApi(started.url, key);
  const publish: Publish = (index) => api.publish(timedEvent(`to.${index % ownWebhooks}`));
  await busyReceiver.waitFor(2 * busyWebhooks);
  await receiver.waitFor(requireAccepted(await publishSteadily(publish, PER_SECOND, WARM_UP_EVENTS)).length);

  progress("Publishing beside it");
  await receiver.reset(delay);
  const { length } = await site.measure(async () => ({
    length: requireAccepted(await publishSteadily(publish, PER_SECOND, PER_SECOND * SECONDS)).length,
  }));
  const sent = await busyReceiver.tally();
  if (sent.arrivals >= backlog) throw new Error("The backlog ran out.");
  return { ...(await receiver.waitFor(length)), notes: [`The busy webhooks got ${Math.round(rateOf(sent))}/s`] };
}

/** One of its slow requests is always in flight. Events are published 20 ms apart. */
export async function slowAnswer(rig: Rig): Promise<Figure[]> {
  const delay = { ms: 8000, every: 4 * PER_SECOND };
  const { longestGapMs: value, notes } = await sendBeside(rig, {
    neighbours: 1,
    busyWebhooks: 1300,
    ownWebhooks: 1,
    delay,
  });
  return [{ measure: "Longest gap with a rare slow answer, beside 1,300 busy", value, unit: "ms", under: 1000, notes }];
}

/** Each of its webhooks gets an event every 5 s, so it has to wait for a lane again and again. */
async function p95Beside(rig: Rig, neighbours: number, measure: string): Promise<Figure[]> {
  const { latenciesMs, notes } = await sendBeside(rig, { neighbours, busyWebhooks: 3000, ownWebhooks: 5 * PER_SECOND });
  return [{ measure, value: percentile(latenciesMs, 95), unit: "ms", under: 1000, notes }];
}

export const crowd = (rig: Rig): Promise<Figure[]> =>
  p95Beside(rig, 1, "A tenant's p95 beside one with 3,000 busy webhooks");
/** With more neighbours, its 50 events a second would be over its equal share of what the worker can send. */
export const manyTenants = (rig: Rig): Promise<Figure[]> =>
  p95Beside(rig, 15, "A tenant's p95 beside 15 with 200 busy webhooks each");

/** 100 tenants have 10 webhooks each, whose `maxConcurrency` would allow 32,000 requests a second. */
export async function slowReceivers(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver(100);
  progress("Storing 120,000 deliveries");
  for (const origin of receiver.origins) {
    await seedBacklog(site.services, await seedTenant(site.services, origin, 10), 1200, { toAll: true });
  }
  await settle(site.services);

  /** The first requests open the connections, and don't count. */
  async function drain(uncounted: number, delay?: Delay): Promise<Tally & { usage: Usage }> {
    await receiver.reset(delay);
    await receiver.waitFor(uncounted);
    return await site.measure(() => receiver.reset(delay).then(() => receiver.waitFor(15_000)));
  }
  await site.start();
  progress("Sending to receivers that answer at once");
  const quick = await drain(10_000);
  progress("Sending to receivers that take 500 ms");
  const slow = await drain(20_000, { ms: 500, every: 1 });

  const busyPercent = ({ idleShare }: Usage): number => 100 * (1 - idleShare);
  return [
    {
      measure: "Deliveries to receivers that take 500 ms",
      value: rateOf(slow),
      baseline: rateOf(quick),
      unit: "/s",
      atLeast: 0.7,
      notes: [slow, quick].map(({ usage, arrivals }) => describeUsage(usage, arrivals, ["worker"])),
    },
    {
      measure: "The machine's load meanwhile",
      value: busyPercent(slow.usage),
      baseline: busyPercent(quick.usage),
      unit: "%",
      atLeast: 0.9,
    },
  ];
}
