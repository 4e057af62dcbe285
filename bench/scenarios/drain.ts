import { startChild } from "../child";
import { startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { progress, type Figure } from "../figures";
import { stopProcess, type Rig } from "../rig";
import { seedBacklog, seedTenant, settle, wakeAll } from "../seed";

/** Like the worker, it starts cold and sends the same number of requests. */
async function bareRate(receiver: CountingReceiver, count: number): Promise<number> {
  await using sender = startChild("bare-sender");
  await receiver.reset();
  await sender.ask({ url: receiver.url, count });
  return count / (await receiver.waitFor(count)).seconds;
}

async function drain(rig: Rig, webhooks: number, count: number, atLeast: number): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  progress(`Storing ${count.toLocaleString("en")} deliveries`);
  const tenant = await seedTenant(site.services, receiver.url, webhooks);
  await seedBacklog(site.services, tenant, count);
  await wakeAll(site.services, tenant);
  await settle(site.services);

  progress("Running the bare loop");
  // The first run warms the receiver up, for both.
  await bareRate(receiver, 20_000);
  const before = await bareRate(receiver, count);

  progress("Draining");
  await receiver.reset();
  const worker = await site.startWorker();
  const { seconds } = await receiver.waitFor(count);
  await stopProcess(worker, "SIGTERM");

  // A shared machine's speed drifts, so the baseline is taken on both sides of the figure.
  progress("Running the bare loop again");
  const baseline = (before + (await bareRate(receiver, count))) / 2;
  const measure = `Drain ${count.toLocaleString("en")} deliveries over ${webhooks.toLocaleString("en")} webhooks`;
  return [{ measure, value: count / seconds, baseline, unit: "/s", atLeast }];
}

export const drainBacklog = (rig: Rig): Promise<Figure[]> => drain(rig, 100, 200_000, 0.4);
export const drainWide = (rig: Rig): Promise<Figure[]> => drain(rig, 20_000, 20_000, 0.2);
