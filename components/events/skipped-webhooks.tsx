"use client";

import { useState, type ReactNode } from "react";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { BackfillDialog } from "@/components/replays/backfill-dialog";
import { useTenant } from "@/components/shell/tenant-context";
import { Button, ButtonLink } from "@/components/ui/button";
import { Section } from "@/components/ui/card";
import { formatCount } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { QueryStates } from "@/components/ui/query-states";
import type { PublishedEvent } from "./use-event";

type Skipped = Schemas["SkippedWebhook"];

const SHOWN_AT_FIRST = 8;
const SUBSCRIPTIONS_NAMED = 6;

/** For the reasons that a setting would mend. */
const FIXES: Partial<Record<Skipped["reason"], string>> = {
  not_subscribed: "Change its events",
  other_api_key: "Change its API key",
};

/** The reasons that leave a backfill something to send. */
const MISSED: Skipped["reason"][] = ["made_later", "changed_since"];

export function SkippedWebhooks({ event }: { event: PublishedEvent }): ReactNode {
  const eventId = event.id;
  // Not in its row, which goes once the webhook has the event.
  const [backfilling, setBackfilling] = useState<Skipped>();
  const [showsAll, setShowsAll] = useState(false);
  const skipped = useTenantQuery(["skipped-webhooks", eventId], (api) =>
    allPages((query) => api.GET("/events/{id}/skipped-webhooks", { params: { path: { id: eventId }, query } })),
  );
  if (skipped.data?.data.length === 0) return null;
  return (
    <Section title="Not sent to" description="Why the other webhooks got nothing, by their settings as they are now.">
      <QueryStates query={skipped}>
        {({ data }) => (
          <>
            <ul aria-label="Not sent to" className="divide-y rounded-lg border">
              {(showsAll ? data : data.slice(0, SHOWN_AT_FIRST)).map((webhook) => (
                <Reason
                  key={webhook.id}
                  webhook={webhook}
                  onBackfill={event.erasedAt ? undefined : () => setBackfilling(webhook)}
                />
              ))}
            </ul>
            {!showsAll && data.length > SHOWN_AT_FIRST && (
              <Button size="sm" className="self-start" onClick={() => setShowsAll(true)}>
                Show all {formatCount(data.length)}
              </Button>
            )}
          </>
        )}
      </QueryStates>
      {backfilling && (
        <BackfillDialog webhook={backfilling} eventTime={event.createdAt} onClose={() => setBackfilling(undefined)} />
      )}
    </Section>
  );
}

function Reason({ webhook, onBackfill }: { webhook: Skipped; onBackfill: (() => void) | undefined }): ReactNode {
  const { id, code, events, reason, explanation } = webhook;
  const { href, can } = useTenant();
  const unnamed = events.length - SUBSCRIPTIONS_NAMED;
  return (
    <li className="flex min-h-11 flex-col items-start gap-x-6 gap-y-1.5 px-3 py-2.5 text-sm sm:px-4 md:flex-row md:items-center">
      <Link href={href(`/webhooks/${id}`)} className="max-w-full shrink-0 truncate font-medium hover:underline md:w-44">
        {code}
      </Link>
      <p className="min-w-0 flex-1 wrap-anywhere text-muted">
        {explanation}
        {reason === "not_subscribed" && (
          <>
            {" "}
            It takes <code className="text-xs text-ink">{events.slice(0, SUBSCRIPTIONS_NAMED).join(", ")}</code>
            {unnamed > 0 && ` and ${unnamed} more`}
          </>
        )}
      </p>
      {onBackfill && MISSED.includes(reason) && can("manage") && (
        <Button size="sm" onClick={onBackfill}>
          Backfill
        </Button>
      )}
      {FIXES[reason] && can("manage") && (reason !== "other_api_key" || can("api-keys")) && (
        <ButtonLink size="sm" href={href(`/webhooks/${id}/settings`)}>
          {FIXES[reason]}
        </ButtonLink>
      )}
    </li>
  );
}
