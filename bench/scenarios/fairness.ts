import { connectToApi, publishSteadily, requireAccepted, timedEvent, type ApiLoad, type Publish } from "../api-load";
import { startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { percentile, progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { seedBacklog, seedTenant, settle, wakeAll } from "../seed";

const WEBHOOKS = 10;
const PER_SECOND = 200;
const WARM_UP_SECONDS = 10;

async function arrivalP95(api: ApiLoad, receiver: CountingReceiver, seconds: number): Promise<number> {
  await receiver.reset();
  const publish: Publish = (index) => api.publish(timedEvent(`to.${index % WEBHOOKS}`));
  const { length } = requireAccepted(await publishSteadily(publish, PER_SECOND, PER_SECOND * seconds));
  return percentile((await receiver.waitFor(length)).latenciesMs, 95);
}

/** The second measurement starts as the stuck tenant does, and spans two rounds of its 15 s timeouts. */
export async function fairness(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  await using hanging = await startCountingReceiver();
  const { services } = site;
  const { key } = await seedTenant(services, `${receiver.url}/timed`, WEBHOOKS);
  const stuck = await seedTenant(services, `${hanging.url}/hang`, 200, () => ({ status: "PAUSED" }));
  const [web] = await Promise.all([site.startWeb(), site.startWorker()]);
  await using api = connectToApi(web.url, key);
  progress("Warming up, and storing 500,000 deliveries for 200 receivers that hang");
  await Promise.all([
    arrivalP95(api, receiver, WARM_UP_SECONDS),
    seedBacklog(services, stuck, 500_000, { toAll: true }),
  ]);
  await settle(services);

  progress("Timing the healthy tenant alone");
  const baseline = await arrivalP95(api, receiver, 20);
  progress("Timing it beside the stuck one");
  await services.db.webhook.updateMany({ where: { tenantId: stuck.id }, data: { status: "ENABLED" } });
  await wakeAll(services, stuck);
  const value = await arrivalP95(api, receiver, 40);
  if ((await hanging.tally()).hanging < 400) throw new Error("The stuck tenant's receivers weren't kept busy.");
  return [{ measure: "A healthy tenant's p95 beside a stuck one", value, baseline, unit: "ms", atMost: 2 }];
}
