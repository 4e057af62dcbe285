import { raiseVersion } from "@/lib/configuration/change-configuration";
import type { ProfileDefinition } from "@/lib/wire/profiles/profile";
import { rateOf, startCountingReceiver } from "../counting-receiver";
import { median, progress, type Figure } from "../figures";
import type { Rig } from "../rig";
import { seedBacklog, seedTenant, settle, wakeAll, type SeededTenant } from "../seed";

const WEBHOOKS = 20;
const DELIVERIES_EACH_TURN = 4000;
/** Each goes first as often as last, so that a drift in the machine's speed cancels. */
const ORDER = ["standard", "legacy", "legacy", "standard"];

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

/** One worker drains short backlogs of the two profiles in turn. Each is stored beforehand, behind paused webhooks. */
export async function ownProfile(rig: Rig, rounds: number): Promise<Figure[]> {
  await using site = await rig.newSite();
  await using receiver = await startCountingReceiver();
  const { services } = site;
  await services.db.profileVersion.create({
    data: { name: LEGACY.name, version: 1, definition: JSON.stringify(LEGACY) },
  });

  const profiles = Array.from({ length: 1 + 5 * rounds }, () => ORDER).flat();
  progress(`Storing ${(profiles.length * DELIVERIES_EACH_TURN).toLocaleString("en")} deliveries`);
  const turns: { profile: string; tenant: SeededTenant; rate: number }[] = [];
  for (const profile of profiles) {
    const tenant = await seedTenant(services, receiver.url, WEBHOOKS, () => ({ profile, status: "PAUSED" }));
    await seedBacklog(services, tenant, DELIVERIES_EACH_TURN);
    turns.push({ profile, tenant, rate: NaN });
  }
  await settle(services);

  progress("Draining");
  await site.startWorker();
  for (const turn of turns) {
    await receiver.reset();
    await services.db.webhook.updateMany({ where: { tenantId: turn.tenant.id }, data: { status: "ENABLED" } });
    await services.pool.query(raiseVersion("id = $1"), [turn.tenant.id]);
    await wakeAll(services, turn.tenant);
    turn.rate = rateOf(await receiver.waitFor(DELIVERIES_EACH_TURN));
  }

  // The first turns warm the worker up.
  const ratesOf = (name: string): number[] =>
    turns.slice(ORDER.length).flatMap(({ profile, rate }) => (profile === name ? rate : []));
  const [value, baseline] = [median(ratesOf("legacy")), median(ratesOf("standard"))];
  const notes = ["legacy", "standard"].map((name) => `${name}: ${ratesOf(name).map(Math.round).join(" ")}`);
  return [
    {
      measure: "Drain with a profile of your own, against standard",
      value,
      baseline,
      unit: "/s",
      atLeast: 0.95,
      notes,
    },
  ];
}
