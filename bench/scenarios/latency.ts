import { connectToApi, publishSteadily, type ApiLoad } from "../api-load";
import { startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { percentile, progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { seedBacklog, seedTenant, settle, wakeAll } from "../seed";

const WEBHOOKS = 10;
const PER_SECOND = 200;
const WARM_UP_SECONDS = 10;

async function timeEvents(
  api: ApiLoad,
  receiver: CountingReceiver,
  seconds: number,
): Promise<{ roundTrips: number[]; arrivals: number[] }> {
  await receiver.reset();
  const roundTrips = await publishSteadily(api, WEBHOOKS, PER_SECOND, seconds);
  return { roundTrips, arrivals: (await receiver.waitFor(roundTrips.length)).latenciesMs };
}

export async function latency(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  const { key } = await seedTenant(site.services, `${receiver.url}/timed`, WEBHOOKS);
  const [web] = await Promise.all([site.startWeb(), site.startWorker()]);
  await using api = connectToApi(web.url, key);

  progress(`Publishing ${PER_SECOND} events a second`);
  await timeEvents(api, receiver, WARM_UP_SECONDS);
  const { roundTrips, arrivals } = await timeEvents(api, receiver, 15);
  const measure = `Publish to arrival at ${PER_SECOND}/s, median`;
  return [{ measure, value: percentile(arrivals, 50), baseline: percentile(roundTrips, 50), unit: "ms", atMost: 5 }];
}

/** The second measurement starts as the stuck tenant does, and spans two rounds of its 15 s timeouts. */
export async function fairness(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  await using hanging = await startCountingReceiver();
  const { services } = site;
  const { key } = await seedTenant(services, `${receiver.url}/timed`, WEBHOOKS);
  progress("Storing 500,000 deliveries for 200 receivers that hang");
  const stuck = await seedTenant(services, `${hanging.url}/hang`, 200, () => ({ status: "PAUSED" }));
  await seedBacklog(services, stuck, 500_000, { toAll: true });
  await settle(services);
  const [web] = await Promise.all([site.startWeb(), site.startWorker()]);
  await using api = connectToApi(web.url, key);

  progress("Timing the healthy tenant alone");
  await timeEvents(api, receiver, WARM_UP_SECONDS);
  const alone = await timeEvents(api, receiver, 20);
  progress("Timing it beside the stuck one");
  await services.db.webhook.updateMany({ where: { tenantId: stuck.id }, data: { status: "ENABLED" } });
  await wakeAll(services, stuck);
  const beside = await timeEvents(api, receiver, 40);
  if ((await hanging.tally()).hanging < 400) throw new Error("The stuck tenant's receivers weren't kept busy.");

  const measure = "A healthy tenant's p95 beside a stuck one";
  return [
    {
      measure,
      value: percentile(beside.arrivals, 95),
      baseline: percentile(alone.arrivals, 95),
      unit: "ms",
      atMost: 2,
    },
  ];
}
