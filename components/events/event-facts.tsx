import type { ReactNode } from "react";
import { useApiKeys } from "@/components/api-keys/use-api-keys";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Copyable } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { formatExactTime } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { PublishedEvent } from "./use-event";

export function EventFacts({ event }: { event: PublishedEvent }): ReactNode {
  const { id, createdAt, occurredAt, apiVersion, idempotencyKey, apiKeyId, webhookCode, tags } = event;
  const { can, href } = useTenant();
  return (
    <Facts className="md:grid-cols-3">
      <Fact label="Event id">
        <Copyable text={id} label="event id" />
      </Fact>
      <Fact label="Published">{formatExactTime(createdAt)}</Fact>
      {occurredAt !== createdAt && <Fact label="Occurred">{formatExactTime(occurredAt)}</Fact>}
      <Fact label="API version">{apiVersion}</Fact>
      <Fact label="Addressed to">{webhookCode ? `${webhookCode} alone` : "Every subscriber"}</Fact>
      {tags.length > 0 && (
        <Fact label="Tags">
          <span className="flex flex-wrap gap-1">
            {tags.map((tag) => (
              <Link
                key={tag}
                href={href(`/events?tag=${encodeURIComponent(tag)}`)}
                className="flex min-h-6 max-w-full items-center hover:underline"
              >
                <Badge code>{tag}</Badge>
              </Link>
            ))}
          </span>
        </Fact>
      )}
      {idempotencyKey && (
        <Fact label="Idempotency key">
          <Copyable text={idempotencyKey} label="idempotency key" />
        </Fact>
      )}
      {apiKeyId && can("api-keys") && (
        <Fact label="API key">
          <KeyName id={apiKeyId} />
        </Fact>
      )}
    </Facts>
  );
}

function KeyName({ id }: { id: string }): ReactNode {
  const key = useApiKeys().data?.data.find((candidate) => candidate.id === id);
  return key?.name ?? <Copyable text={id} label="API key id" />;
}
