import createClient from "openapi-fetch";
import type { paths } from "@/sdk/generated/openapi";
import { installation } from "./installation";

/** A typed client on the platform key, for arranging a test. A refusal throws. */
export function createTestApi(tenantSlug?: string) {
  const { url, platformKey } = installation();
  const client = createClient<paths>({
    baseUrl: `${url}/api/v1`,
    headers: { Authorization: `Bearer ${platformKey}`, "Hookwright-Tenant": tenantSlug },
  });
  client.use({
    async onResponse({ request, response }) {
      if (!response.ok)
        throw new Error(`${request.method} ${request.url}: ${response.status} ${await response.text()}`);
    },
  });

  type NewWebhook = NonNullable<paths["/webhooks"]["post"]["requestBody"]>["content"]["application/json"];
  return {
    ...client,
    addWebhook: async (body: NewWebhook) => (await client.POST("/webhooks", { body })).data!,
    publish: async (type: string, data: unknown = {}) => (await client.POST("/events", { body: { type, data } })).data!,
  };
}

export type TestApi = ReturnType<typeof createTestApi>;
