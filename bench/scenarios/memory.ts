import { readFileSync } from "node:fs";
import { startCountingReceiver, type CountingReceiver } from "../counting-receiver";
import { progress, type Figure } from "../figures";
import { stopProcess, type Rig, type Site } from "../rig";
import { seedBacklog, seedTenant, settle } from "../seed";

const WEBHOOKS = 100;
// Just under the default limit, which the envelope counts towards.
const LARGE_BYTES = 1024 * 1024 - 256;
// The same work is done at both sizes of backlog, so that only the backlog differs.
const SMALL_SENT = 80_000;
const LARGE_SENT = 4000;

/** Linux keeps the most that a process ever had resident. */
async function peakWhileSending(site: Site, receiver: CountingReceiver, count: number): Promise<number> {
  await receiver.reset();
  const worker = await site.startWorker();
  await receiver.waitFor(count);
  const kilobytes = /VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${worker.child.pid}/status`, "utf8"))?.[1];
  await stopProcess(worker, "SIGTERM");
  return (Number(kilobytes) * 1024) / 1e6;
}

async function peaks(rig: Rig, waiting: number): Promise<{ small: number; large: number }> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  const { services } = site;
  progress(`Storing ${waiting.toLocaleString("en")} deliveries`);
  const tenant = await seedTenant(services, receiver.url, WEBHOOKS);
  await seedBacklog(services, tenant, waiting, { toAll: true });
  await settle(services);
  progress("Sending 1 KB bodies");
  const small = await peakWhileSending(site, receiver, SMALL_SENT);

  progress("Sending 1 MiB bodies, from the front of the same backlog");
  await seedBacklog(services, tenant, SMALL_SENT - 2 * LARGE_SENT, { toAll: true });
  const { largeFrom } = await services.db.delivery
    .aggregate({ _max: { position: true } })
    .then(({ _max }) => ({ largeFrom: _max.position ?? 0n }));
  await seedBacklog(services, tenant, 2 * LARGE_SENT, { toAll: true, bytes: LARGE_BYTES });
  await services.db.delivery.updateMany({
    where: { position: { gt: largeFrom } },
    data: { nextAttemptAt: new Date(0) },
  });
  return { small, large: await peakWhileSending(site, receiver, LARGE_SENT) };
}

export async function memory(rig: Rig): Promise<Figure[]> {
  const baseline = await peaks(rig, 100_000);
  const value = await peaks(rig, 1_000_000);
  const bounds = { unit: "MB", atMost: 1.25, under: 500 };
  return [
    { measure: "Worker's peak memory, 1,000,000 waiting", value: value.small, baseline: baseline.small, ...bounds },
    { measure: "The same with 1 MiB bodies", value: value.large, baseline: baseline.large, ...bounds },
  ];
}
