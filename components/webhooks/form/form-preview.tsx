import type { ReactNode } from "react";
import { useAuthConfigs } from "@/components/auth-configs/use-auth-configs";
import { OWN_EVENT_TYPES } from "@/components/event-types/own-event-types";
import { useEventTypes } from "@/components/event-types/use-event-types";
import { sampleEventFor } from "@/components/events/sample-event";
import { useProfiles } from "@/components/profiles/use-profiles";
import { useTenant } from "@/components/shell/tenant-context";
import { parseDestination } from "@/lib/egress/destination-url";
import { RETRY_LIMITS } from "@/lib/wire/retry-policies";
import { RequestPreview } from "./request-preview";
import { RetryTimeline } from "./retry-timeline";
import { parseWaits } from "./waits-text";
import { eventsOf, type WebhookValues } from "./webhook-values";

/** Shows what it can of a form that is still being typed; saying what is wrong is left to the fields. */
export function FormPreview({ values }: { values: WebhookValues }): ReactNode {
  const { apiVersion, can } = useTenant();
  const configs = useAuthConfigs().data?.data ?? [];
  const types = useEventTypes({ live: false }).data?.data ?? [];
  const profile = useProfiles().get(values.profile);
  const toUrl = values.destination === "url";
  const destination = parseDestination(values.url);
  const url = destination.ok && (can("manage") ? destination.url : `${new URL(destination.url).origin}/…`);
  const retries = {
    retryPolicy: values.retryPolicy,
    maxRetries: Math.min(Number(values.maxRetries) || 0, RETRY_LIMITS.maxRetries),
    retryDelays: parseWaits(values.retryDelays)?.slice(0, RETRY_LIMITS.delayCount) ?? [],
  };
  return (
    <div className="flex min-w-0 flex-col gap-8 xl:sticky xl:top-6">
      {profile && (
        <RequestPreview
          url={toUrl ? url || "<your URL>" : "<test inbox>"}
          profile={profile}
          brand={values.brand.trim()}
          apiVersion={apiVersion}
          sample={sampleEventFor(eventsOf(values.events), [...types, ...OWN_EVENT_TYPES])}
          headerNames={toUrl ? values.headers.map(({ name }) => name.trim()).filter(Boolean) : []}
          isTransformed={values.transform.trim() !== ""}
          additions={toUrl ? configs.filter(({ id }) => values.authConfigIds.includes(id)) : []}
        />
      )}
      <RetryTimeline settings={retries} />
    </div>
  );
}
