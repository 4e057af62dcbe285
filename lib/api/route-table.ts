import type { Route } from "./route";
import { accountRoutes } from "./routes/account";
import { apiKeyRoutes } from "./routes/api-keys";
import { authConfigRoutes } from "./routes/auth-configs";
import { deliveryRoutes } from "./routes/deliveries";
import { eventRoutes } from "./routes/events";
import { inboxRoutes } from "./routes/inboxes";
import { secretRoutes } from "./routes/secrets";
import { statusRoutes } from "./routes/status";
import { tenantRoutes } from "./routes/tenants";
import { webhookRoutes } from "./routes/webhooks";

export const API_ROOT = "/api/v1";

/** Every route, under its heading in the API reference. */
export const ROUTE_GROUPS: Record<string, Route[]> = {
  Events: eventRoutes,
  Webhooks: webhookRoutes,
  "Test inboxes": inboxRoutes,
  "Auth configs": authConfigRoutes,
  Secrets: secretRoutes,
  Deliveries: deliveryRoutes,
  Tenants: tenantRoutes,
  "API keys": apiKeyRoutes,
  Account: accountRoutes,
  Status: statusRoutes,
};

export const ROUTES = Object.values(ROUTE_GROUPS).flat();
