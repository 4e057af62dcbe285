import type { CreateTenantInput } from "@/lib/accounts/tenants/tenant-schemas";
import type { CreateAuthConfigInput } from "@/lib/configuration/auth-configs/auth-config-schemas";
import type { CreateWebhookInput } from "@/lib/configuration/webhooks/webhook-schemas";
import type { Receiver } from "./made-up-receivers";

export interface DemoEventType {
  name: string;
  description: string;
  /** How often it occurs, beside the tenant's other types. */
  weight: number;
  /** The payload of the tenant's nth event. */
  data: (serial: number) => object;
}

export interface DemoWebhook {
  settings: CreateWebhookInput & { code: string; url: string };
  ageDays: number;
  /** By name. */
  authConfigs?: string[];
  rotatedDaysAgo?: number;
  pausedHoursAgo?: number;
  receiver: Receiver;
}

/** A made-up tenant: what its admins configured and when, and how its receivers behave. */
export interface Scenario {
  tenant: CreateTenantInput;
  ageDays: number;
  eventsPerHour: number;
  eventTypes: DemoEventType[];
  authConfigs: { input: CreateAuthConfigInput; ageDays: number }[];
  webhooks: DemoWebhook[];
  /** What live traffic publishes. One test inbox takes them all, and a failing one takes the first. */
  liveTypes?: [string, ...string[]];
}

/** The ids in a payload, such as `ord_1042`, by which its event is found. */
export function tagsOf(data: object): string[] {
  return Object.values(data).filter(
    (value): value is string => typeof value === "string" && /^[a-z]+_\d+$/.test(value),
  );
}
