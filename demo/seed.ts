import { enterTenant } from "@/lib/accounts/access/enter-tenant";
import type { CreateTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import { updateTenant } from "@/lib/accounts/tenants/update-tenant";
import { maintainSecrets } from "@/lib/configuration/secrets/maintain-secrets";
import { completeSetup } from "@/lib/configuration/setup/complete-setup";
import { createTenant } from "@/lib/configuration/setup/create-tenant";
import { createWebhook } from "@/lib/configuration/webhooks/create-webhook";
import { watchFailingWebhooks } from "@/lib/delivery/receiver-health/watch-failing-webhooks";
import { ensureOwnTenant } from "@/lib/reporting/platform/own-tenant";
import { summarizeWhenDue } from "@/lib/reporting/platform/summarize";
import type { Services } from "@/lib/runtime/services";
import { configureTenant, type DemoTenant } from "./configure-tenant";
import { SUSPENDED_SLUG } from "./customer-scenarios";
import { addInboxes } from "./live-traffic";
import { actorFor, OPERATOR } from "./people";
import type { Scenario } from "./scenario";
import { sumUpHistory } from "./sum-up-history";
import { writeHistory } from "./write-history";

/** Left empty, to show what a newcomer sees. */
const NEW_TENANT = { slug: "starter", name: "Starter Example" };

/** Fills an empty database. Everybody gets the one password. */
export async function seed(
  services: Services,
  scenarios: [Scenario, ...Scenario[]],
  password: string,
): Promise<DemoTenant[]> {
  const visitor = { ...services, address: "192.0.2.10" };
  await completeSetup(visitor, {
    ...OPERATOR,
    password,
    token: services.keyring.setupToken,
    tenant: scenarios[0].tenant,
  });
  const operator = { ...visitor, actor: await actorFor(visitor, OPERATOR.email) };
  const addTenant = (input: CreateTenantInput): Promise<unknown> =>
    services.db.$transaction((tx) => createTenant(tx, operator, input));

  const tenants: DemoTenant[] = [];
  for (const scenario of scenarios) {
    if (scenario !== scenarios[0]) await addTenant(scenario.tenant);
    const ctx = await enterTenant(operator, scenario.tenant.slug, "manage");
    tenants.push(await configureTenant(ctx, scenario, password));
  }
  for (const tenant of tenants) await writeHistory(tenant, Date.now());
  await sumUpHistory(services);

  // These have no past, so they come after the last step that is backdated.
  for (const tenant of tenants) await addInboxes(tenant);
  await addTenant(NEW_TENANT);
  const own = await enterTenant(operator, (await ensureOwnTenant(operator)).slug, "manage");
  await createWebhook(own, { inbox: true, code: "customer-alerts", events: ["hookwright.webhook.*"] });
  await maintainSecrets(services);
  await watchFailingWebhooks(services);
  for (const { ctx } of tenants.filter(({ ctx }) => ctx.tenant.slug === SUSPENDED_SLUG)) {
    await updateTenant(operator, ctx.tenant.id, { status: "SUSPENDED" });
  }
  await summarizeWhenDue(services);
  return tenants;
}
