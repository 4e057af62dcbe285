import { connectToApi, event, publishRate, type Publish } from "../api-load";
import { startChild } from "../child";
import { progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { seedTenant, settle } from "../seed";

const CONNECTIONS = 64;
const WEBHOOKS = 100;
const MANY_WEBHOOKS = 20_000;
const WARM_UP_SECONDS = 3;
const SECONDS = 10;

async function warmRate(url: string, key: string): Promise<number> {
  await using api = connectToApi(url, key, CONNECTIONS);
  const publishOne: Publish = (index) => api.publish(event(`to.${index % WEBHOOKS}`));
  await publishRate(publishOne, CONNECTIONS, WARM_UP_SECONDS);
  return await publishRate(publishOne, CONNECTIONS, SECONDS);
}

/** No worker runs: this is the cost of accepting an event, routing it and waking its lane. */
export async function publish(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using bare = startChild("bare-server");
  const { key } = await seedTenant(site.services, "https://127.0.0.1:1", WEBHOOKS);
  const large = await seedTenant(site.services, "https://127.0.0.1:1", MANY_WEBHOOKS);
  await settle(site.services);

  progress("Loading the bare server");
  const baseline = await warmRate((await bare.ask<{ url: string }>({ databaseUrl: site.databaseUrl })).url, key);
  progress("Loading Hookwright");
  const { url } = await site.startWeb();
  const bounds = { baseline, unit: "/s", atLeast: 0.4 };
  return [
    { measure: `Publish single events over ${CONNECTIONS} connections`, value: await warmRate(url, key), ...bounds },
    { measure: "The same in a tenant with 20,000 webhooks", value: await warmRate(url, large.key), ...bounds },
  ];
}
