import type { TenantContext } from "@/lib/accounts/access/context";
import { createApiKey } from "@/lib/accounts/api-keys/change-api-keys";
import { createAuthConfig } from "@/lib/configuration/auth-configs/create-auth-config";
import { createEventType } from "@/lib/configuration/event-types/edit-catalogue";
import { replaceSecret } from "@/lib/configuration/secrets/replace-secret";
import { createWebhook } from "@/lib/configuration/webhooks/create-webhook";
import { updateWebhook } from "@/lib/configuration/webhooks/update-webhook";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { backdate } from "./backdate";
import { actorFor, addMember, ADMIN, OPERATOR, VIEWER } from "./people";
import type { DemoWebhook, Scenario } from "./scenario";

export interface DemoTenant {
  ctx: TenantContext;
  scenario: Scenario;
  /** The key that the made-up events were published with. */
  apiKeyId: string;
  /** By id. */
  webhooks: Map<string, DemoWebhook>;
}

/** Does what the scenario's admins did, through the use cases that the API calls, and dates each step. */
export async function configureTenant(ctx: TenantContext, scenario: Scenario, password: string): Promise<DemoTenant> {
  // A platform's customers have no accounts.
  const staff = scenario.tenant.externalId ? [] : [ADMIN, VIEWER];
  for (const person of staff) await addMember(ctx, person, password);
  const key = await createApiKey(ctx, { name: "Production backend", scopes: ["publish"] });
  await createApiKey(ctx, { name: "Status page", scopes: ["read"] });
  for (const { name, description, data } of scenario.eventTypes) {
    await createEventType(ctx, {
      name,
      description,
      example: new RawJson(Buffer.from(JSON.stringify(data(1042), null, 2))),
    });
  }
  await backdate(ctx, scenario.ageDays);

  const admin = { ...ctx, actor: await actorFor(ctx, (staff[0] ?? OPERATOR).email), address: "198.51.100.24" };
  const authConfigs = new Map<string, string>();
  for (const { input, ageDays } of scenario.authConfigs) {
    authConfigs.set(input.name, (await createAuthConfig(admin, input)).id);
    await backdate(ctx, ageDays);
  }

  const webhooks = new Map<string, DemoWebhook>();
  for (const webhook of scenario.webhooks) {
    const authConfigIds = webhook.authConfigs?.map((name) => authConfigs.get(name) as string) ?? [];
    const { id } = await createWebhook(admin, { ...webhook.settings, authConfigIds });
    await backdate(ctx, webhook.ageDays);
    if (webhook.rotatedDaysAgo) {
      await replaceSecret(ctx, { webhookId: id }, "rotated");
      await backdate(ctx, webhook.rotatedDaysAgo);
    }
    if (webhook.pausedHoursAgo) {
      await updateWebhook(admin, id, { status: "PAUSED" });
      await backdate(ctx, webhook.pausedHoursAgo / 24);
    }
    webhooks.set(id, webhook);
  }
  return { ctx, scenario, apiKeyId: key.id, webhooks };
}
