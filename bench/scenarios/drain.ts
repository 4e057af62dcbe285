import { startChild } from "../child";
import { rateOf, startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { progress, type Figure } from "../figures";
import { stopProcess, type Rig } from "../rig";
import { payload, seedBacklog, seedTenant, settle } from "../seed";
import { describeUsage } from "../usage";

/** Like the worker, it starts cold and sends the same number of requests. */
async function bareRate(receiver: CountingReceiver, count: number): Promise<number> {
  await using sender = startChild("bare-sender");
  await receiver.reset();
  await sender.ask({ url: receiver.url, count, data: payload() });
  return rateOf(await receiver.waitFor(count));
}

async function drain(rig: Rig, webhooks: number, count: number, atLeast: number): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  progress(`Storing ${count.toLocaleString("en")} deliveries`);
  const tenant = await seedTenant(site.services, receiver.url, webhooks);
  await seedBacklog(site.services, tenant, count);
  await settle(site.services);

  progress("Running the bare loop");
  // The first run warms the receiver up, for both.
  await bareRate(receiver, 20_000);
  const before = await bareRate(receiver, count);

  progress("Draining");
  await receiver.reset();
  const worker = await site.startWorker();
  const drained = await site.measure(() => receiver.waitFor(count));
  await stopProcess(worker, "SIGTERM");

  // A shared machine's speed drifts, so the baseline is taken on both sides of the figure.
  progress("Running the bare loop again");
  const baseline = (before + (await bareRate(receiver, count))) / 2;
  const measure = `Drain ${count.toLocaleString("en")} deliveries over ${webhooks.toLocaleString("en")} webhooks`;
  const notes = [describeUsage(drained.usage, count, ["worker"])];
  return [{ measure, value: rateOf(drained), baseline, unit: "/s", atLeast, notes }];
}

export const drainBacklog = (rig: Rig): Promise<Figure[]> => drain(rig, 100, 200_000, 0.4);
export const drainWide = (rig: Rig): Promise<Figure[]> => drain(rig, 20_000, 20_000, 0.2);
