import type { RetryPolicyName } from "@/lib/wire/retry-policies";

export const RETRY_POLICY_LABELS: Record<RetryPolicyName, string> = {
  STANDARD: "Standard",
  PLUGIN: "Plugin",
  AUTOMATION: "Automation",
  CALLBACK: "Callback",
  EXPONENTIAL_BACKOFF: "Exponential backoff",
  IMMEDIATE: "Immediate",
  CUSTOM: "Custom",
};
