// What each of a webhook's options costs a drain, against a webhook that has none.
import { raiseVersion } from "@/lib/configuration/change-configuration";
import type { ProfileDefinition } from "@/lib/wire/profiles/profile";
import { createApiClient } from "@/testing/api-client";
import { issueCertificate } from "@/testing/certificates";
import { rateOf, startCountingReceiver } from "../counting-receiver";
import { median, progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { SMALL_TRANSFORM, seedBacklog, seedTenant, settle, updateAll, wakeAll, type SeededTenant } from "../seed";

const WEBHOOKS = 20;
const DELIVERIES_EACH_TURN = 4000;

const LEGACY: ProfileDefinition = {
  name: "legacy",
  body: "data",
  headers: {
    "X-Acme-Signature": "t={timestamp},{signatures}",
    "X-Acme-Id": "{idempotencyKey}",
    "User-Agent": "Acme-Hooks/2",
  },
  signature: {
    algorithm: "hmac-sha1",
    content: "{timestamp}.{body}",
    encoding: "hex",
    key: "text",
    format: "v1={signature}",
    separator: ",",
  },
};

interface Option {
  atLeast: number;
  fields?: object;
  authConfig?: (receiverUrl: string) => object;
}

const OPTIONS: Record<string, Option> = {
  nothing: { atLeast: 1 },
  "a profile of your own": { atLeast: 0.95, fields: { profile: LEGACY.name } },
  "a filter": { atLeast: 0.9, fields: { filter: { "data.text": { $exists: true }, type: { $in: ["to.all"] } } } },
  "OAuth 2": {
    atLeast: 0.9,
    authConfig: (url) => ({
      type: "OAUTH2",
      tokenUrl: `${url}/token`,
      clientId: "bench",
      clientSecret: "made-up-secret",
    }),
  },
  "a client certificate": {
    atLeast: 0.9,
    authConfig() {
      const { cert: certificate, key: privateKey } = issueCertificate();
      return { type: "MTLS", certificate, privateKey };
    },
  },
  "a small transformation": { atLeast: 0.6, fields: { transform: SMALL_TRANSFORM } },
};

/**
 * One worker drains short backlogs with each option in turn, there and back, so that a drift in the machine's speed
 * cancels. Each is stored behind paused webhooks.
 */
export async function options(rig: Rig, rounds: number): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  const { services } = site;
  await services.db.profileVersion.create({
    data: { name: LEGACY.name, version: 1, definition: JSON.stringify(LEGACY) },
  });
  const web = await site.startWeb();

  const names = Object.keys(OPTIONS);
  const tenants = new Map<string, SeededTenant>();
  for (const [name, { fields, authConfig }] of Object.entries(OPTIONS)) {
    const tenant = await seedTenant(services, receiver.url, WEBHOOKS);
    const api = createApiClient(web.url, { authorization: `Bearer ${tenant.key}` });
    const made =
      authConfig && ((await api.post("/auth-configs", { name, ...authConfig(receiver.url) })) as { id: string });
    await updateAll(web.url, tenant, { ...fields, authConfigIds: made ? [made.id] : [] });
    tenants.set(name, tenant);
  }

  async function setStatus(tenant: SeededTenant, status: "PAUSED" | "ENABLED"): Promise<void> {
    await services.db.webhook.updateMany({ where: { tenantId: tenant.id }, data: { status } });
    await services.pool.query(raiseVersion("id = $1"), [tenant.id]);
  }

  await site.startWorker();
  const rates = new Map(names.map((name) => [name, [] as number[]]));
  // The first pass warms the worker up.
  for (let pass = 0; pass <= 3 * rounds; pass++) {
    progress(`Draining, pass ${pass}`);
    for (const tenant of tenants.values()) {
      await setStatus(tenant, "PAUSED");
      await seedBacklog(services, tenant, DELIVERIES_EACH_TURN);
    }
    await settle(services);
    for (const name of pass % 2 === 0 ? names : names.toReversed()) {
      const tenant = tenants.get(name) as SeededTenant;
      await receiver.reset();
      await setStatus(tenant, "ENABLED");
      await wakeAll(services, tenant);
      const rate = rateOf(await receiver.waitFor(DELIVERIES_EACH_TURN));
      if (pass > 0) rates.get(name)?.push(rate);
    }
  }

  const ratesOf = (name: string): number[] => rates.get(name) ?? [];
  return Object.entries(OPTIONS)
    .slice(1)
    .map(([name, { atLeast }]) => ({
      measure: `Drain with ${name}`,
      value: median(ratesOf(name)),
      baseline: median(ratesOf("nothing")),
      unit: "/s",
      atLeast,
      notes: [name, "nothing"].map((each) => `${each}: ${ratesOf(each).map(Math.round).join(" ")}`),
    }));
}
