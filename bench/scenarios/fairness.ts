import { connectToApi, publishSteadily, requireAccepted, timedEvent, type ApiLoad, type Publish } from "../api-load";
import { startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { percentile, progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { seedBacklog, seedTenant, settle, SMALL_TRANSFORM, updateAll, wakeAll } from "../seed";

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

/** The second measurements start as the looping tenant does. */
export async function endlessTransforms(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  const { services } = site;
  const [web] = await Promise.all([site.startWeb(), site.startWorker()]);
  const [plain, transforming] = [
    await seedTenant(services, `${receiver.url}/timed`, WEBHOOKS),
    await seedTenant(services, `${receiver.url}/timed`, WEBHOOKS),
  ];
  const looping = await seedTenant(services, receiver.url, 20, () => ({ status: "PAUSED" }));
  await updateAll(web.url, transforming, { transform: SMALL_TRANSFORM });
  await updateAll(web.url, looping, { transform: "function transform() { for (;;); }" });
  await seedBacklog(services, looping, 20_000);
  await settle(services);

  async function timeBoth(seconds: number): Promise<number[]> {
    const times = [];
    for (const { key } of [transforming, plain]) {
      await using api = connectToApi(web.url, key);
      times.push(await arrivalP95(api, receiver, seconds));
    }
    return times;
  }
  progress("Warming up, and timing two tenants alone");
  await timeBoth(WARM_UP_SECONDS / 2);
  const alone = await timeBoth(10);
  progress("Timing them beside one whose functions loop");
  await updateAll(web.url, looping, { status: "ENABLED" });
  const beside = await timeBoth(15);
  if ((await services.db.delivery.count({ where: { lastError: "transform_failed" } })) === 0) {
    throw new Error("The looping tenant's functions weren't run.");
  }
  return ["A transforming", "A plain"].map((who, index) => ({
    measure: `${who} tenant's p95 beside one whose functions loop`,
    value: beside[index] as number,
    baseline: alone[index] as number,
    unit: "ms",
    atMost: 2,
  }));
}
