import type { Route } from "./route";
import { accountRoutes } from "./routes/account";
import { activityRoutes } from "./routes/activity";
import { apiKeyRoutes } from "./routes/api-keys";
import { authConfigRoutes } from "./routes/auth-configs";
import { brandingRoutes } from "./routes/branding";
import { deliveryRoutes } from "./routes/deliveries";
import { erasureRoutes } from "./routes/erasure";
import { eventHistoryRoutes } from "./routes/event-history";
import { eventTypeRoutes } from "./routes/event-types";
import { eventRoutes } from "./routes/events";
import { filterRoutes } from "./routes/filters";
import { importRoutes } from "./routes/import";
import { inboxRoutes } from "./routes/inboxes";
import { memberRoutes } from "./routes/members";
import { platformRoutes } from "./routes/platform";
import { portalLinkRoutes } from "./routes/portal-links";
import { profileRoutes } from "./routes/profiles";
import { receiverRoutes } from "./routes/receivers";
import { replayRoutes } from "./routes/replays";
import { secretRoutes } from "./routes/secrets";
import { signInRoutes } from "./routes/sign-in";
import { sourceRoutes } from "./routes/sources";
import { statusRoutes } from "./routes/status";
import { tenantRoutes } from "./routes/tenants";
import { transformRoutes } from "./routes/transforms";
import { webhookRoutes } from "./routes/webhooks";

export const API_ROOT = "/api/v1";

/** Every route, under its heading in the API reference. */
export const ROUTE_GROUPS: Record<string, Route[]> = {
  Events: [...eventRoutes, ...eventHistoryRoutes],
  "Event types": eventTypeRoutes,
  Webhooks: [...webhookRoutes, ...filterRoutes, ...transformRoutes],
  Profiles: profileRoutes,
  Receivers: receiverRoutes,
  "Test inboxes": inboxRoutes,
  "Auth configs": authConfigRoutes,
  Secrets: secretRoutes,
  Sources: sourceRoutes,
  Deliveries: deliveryRoutes,
  Recovery: replayRoutes,
  Activity: activityRoutes,
  Tenants: tenantRoutes,
  Erasure: erasureRoutes,
  Platform: [...platformRoutes, ...brandingRoutes, ...importRoutes],
  People: [...memberRoutes, ...portalLinkRoutes],
  "API keys": apiKeyRoutes,
  Account: [...accountRoutes, ...signInRoutes],
  Status: statusRoutes,
};

export const ROUTES = Object.values(ROUTE_GROUPS).flat();
