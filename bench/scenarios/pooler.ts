import { startPooler } from "@/testing/pooler";
import { connectToApi, event, publishRate, type Publish } from "../api-load";
import { rateOf, startCountingReceiver } from "../counting-receiver";
import { progress, type Figure } from "../figures";
import { stopProcess, type Rig } from "../rig";
import { seedBacklog, seedTenant, settle } from "../seed";

const CONNECTIONS = 64;
const WEBHOOKS = 100;
const BACKLOG = 50_000;

async function rates(rig: Rig, isPooled: boolean): Promise<{ drain: number; publish: number }> {
  progress(isPooled ? "Through PgBouncer" : "Direct");
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  await using pooler = await startPooler(site.databaseUrl);
  const settings = isPooled ? { DATABASE_URL: pooler.url, DATABASE_DIRECT_URL: site.databaseUrl } : undefined;
  const tenant = await seedTenant(site.services, receiver.url, WEBHOOKS);
  await seedBacklog(site.services, tenant, BACKLOG);
  await settle(site.services);

  const worker = await site.startWorker({ settings });
  const drain = rateOf(await receiver.waitFor(BACKLOG));
  await stopProcess(worker, "SIGTERM");

  const web = await site.startWeb(undefined, { settings });
  await using api = connectToApi(web.url, tenant.key, CONNECTIONS);
  const publishOne: Publish = (index) => api.publish(event(`to.${index % WEBHOOKS}`));
  await publishRate(publishOne, CONNECTIONS, 2);
  return { drain, publish: await publishRate(publishOne, CONNECTIONS, 5) };
}

/** PgBouncer in transaction mode, on the same cores. The baseline is Hookwright without it. */
export async function pooler(rig: Rig): Promise<Figure[]> {
  const [direct, pooled] = [await rates(rig, false), await rates(rig, true)];
  const bounds = { unit: "/s", atLeast: 0.4 };
  return [
    { measure: "Publish single events through a pooler", value: pooled.publish, baseline: direct.publish, ...bounds },
    { measure: "Drain 50,000 deliveries through it", value: pooled.drain, baseline: direct.drain, ...bounds },
  ];
}
