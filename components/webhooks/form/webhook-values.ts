import type { ApiForm } from "@/components/api/use-api-form";
import { plural } from "@/components/ui/format";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import type { Profile } from "@/lib/wire/profiles/profile";
import { DEFAULT_MAX_RETRIES, retryFieldOf, type RetryPolicyName } from "@/lib/wire/retry-policies";
import type { OpenWebhook } from "../use-webhooks";
import { EXAMPLE_WAITS, printWaits } from "./waits-text";

/** What the form's controls hold. Each is named as in the API, so that a refusal finds its control. */
export interface WebhookValues {
  destination: "url" | "inbox";
  /** Agreement to lose the auth configs and headers, which a test inbox doesn't take. */
  dropCredentials: boolean;
  url: string;
  events: string;
  /** JSON text. */
  filter: string;
  transform: string;
  caCertificate: string;
  description: string;
  code: string;
  profile: string;
  brand: string;
  /** What a change of profile does with the secret. */
  secretChoice: "keep" | "new";
  secret: string;
  paused: boolean;
  apiKeyId: string;
  authConfigIds: string[];
  headers: HeaderRow[];
  timeoutSeconds: string;
  retryPolicy: RetryPolicyName;
  maxRetries: string;
  retryDelays: string;
  maxBodyBytes: string;
  storeResponse: boolean;
  maxConcurrency: string;
  rateLimitPerSecond: string;
  ordered: boolean;
}

export interface HeaderRow {
  name: string;
  value: string;
  /** The server holds a value for it, which the console never sees. */
  stored: boolean;
}

export function profileDefaults(
  { timeoutSeconds, retryPolicy, retryDelays, storeResponse }: Profile = PROFILES.standard,
): Pick<WebhookValues, "timeoutSeconds" | "retryPolicy" | "retryDelays" | "storeResponse"> {
  return {
    timeoutSeconds: String(timeoutSeconds),
    retryPolicy,
    retryDelays: printWaits(retryDelays ?? EXAMPLE_WAITS),
    storeResponse,
  };
}

export function newValues(tenant: { defaultProfile: string; brand: string }, profile?: Profile): WebhookValues {
  return {
    destination: "url",
    dropCredentials: false,
    url: "",
    events: "*",
    filter: "",
    transform: "",
    caCertificate: "",
    description: "",
    code: "",
    profile: tenant.defaultProfile,
    brand: tenant.brand,
    secretChoice: "keep",
    secret: "",
    paused: false,
    apiKeyId: "",
    authConfigIds: [],
    headers: [],
    maxRetries: String(DEFAULT_MAX_RETRIES),
    maxBodyBytes: "1048576",
    maxConcurrency: "16",
    rateLimitPerSecond: "",
    ordered: false,
    ...profileDefaults(profile),
  };
}

export function valuesOf(webhook: OpenWebhook): WebhookValues {
  const { profile, brand, description, code, authConfigIds, retryPolicy, storeResponse, ordered } = webhook;
  return {
    ...newValues({ defaultProfile: profile, brand }),
    ...{ description, code, authConfigIds, retryPolicy, storeResponse, ordered },
    destination: webhook.inbox ? "inbox" : "url",
    url: webhook.inbox ? "" : webhook.url,
    events: webhook.events.join(", "),
    filter: webhook.filterJson,
    transform: webhook.transform ?? "",
    caCertificate: webhook.caCertificate ?? "",
    apiKeyId: webhook.apiKeyId ?? "",
    headers: Object.keys(webhook.headers).map((name) => ({ name, value: "", stored: true })),
    timeoutSeconds: String(webhook.timeoutSeconds),
    maxRetries: String(webhook.maxRetries ?? DEFAULT_MAX_RETRIES),
    ...(retryFieldOf(retryPolicy) === "retryDelays" && { retryDelays: printWaits(webhook.retryDelays ?? []) }),
    maxBodyBytes: String(webhook.maxBodyBytes),
    maxConcurrency: String(webhook.maxConcurrency),
    rateLimitPerSecond: String(webhook.rateLimitPerSecond ?? ""),
  };
}

/** Such as "1 auth config, 2 headers". Empty if there are none. */
export function credentialsOf({ authConfigIds, headers }: WebhookValues): string {
  const rows = headers.filter(({ name, value }) => (name + value).trim() !== "");
  const parts = [
    authConfigIds.length > 0 && plural(authConfigIds.length, "auth config"),
    rows.length > 0 && plural(rows.length, "header"),
  ];
  return parts.filter(Boolean).join(", ");
}

export function eventsOf(text: string): string[] {
  return text.split(/[\s,]+/).filter(Boolean);
}

export interface FieldsProps {
  form: ApiForm<WebhookValues>;
  values: WebhookValues;
  editing: boolean;
}
