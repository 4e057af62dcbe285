import { COMMON_HEADERS, jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";
import { LimitReached } from "@/lib/publishing/events/allowance";
import { openCredentials } from "@/lib/publishing/sources/stored-source";
import type { Services } from "@/lib/runtime/services";
import { Refusal, type Adapter, type InboundRequest } from "./adapter";
import { ADAPTERS } from "./adapter-table";
import type { InboundSource } from "./find-source-at";
import { gatherEvents } from "./inbound-events";
import { publishInbound } from "./publish-inbound";
import type { RequestRecord } from "./record-request";

export type Received = { answer: Answer } & Partial<Pick<RequestRecord, "outcome" | "eventIds" | "duplicateCount">>;

const OUTCOME_OF_LIMIT = { maxEventsPerSecond: "event_limit_reached", maxBytesPerDay: "byte_limit_reached" } as const;

function acknowledge({ acknowledgement }: Adapter, eventIds: string[], duplicateCount: number): Received {
  const answer = acknowledgement
    ? {
        status: 200,
        headers: { ...COMMON_HEADERS, "content-type": acknowledgement.contentType },
        body: acknowledgement.body,
      }
    : jsonAnswer(200, { published: eventIds.length, duplicates: duplicateCount });
  return { answer, outcome: eventIds.length > 0 ? "published" : "duplicate", eventIds, duplicateCount };
}

/** Verifies a request and publishes what it holds, or throws a `Refusal`. */
export async function receiveRequest(
  services: Services,
  source: InboundSource,
  request: InboundRequest,
): Promise<Received> {
  const adapter = ADAPTERS[source.adapter];
  if (!adapter.methods.some((method) => method === request.method)) {
    throw new Refusal("method_not_allowed", { allow: adapter.methods.join(", ") });
  }
  const credentials = openCredentials(services.keyring, source);
  const reception = await adapter.receive(request, { services, source, credentials });
  if ("answer" in reception) return reception;
  if ("known" in reception) return acknowledge(adapter, [], reception.known);

  const events = gatherEvents(source.adapter, request.body, reception.events);
  const eventIds = await publishInbound(services, source, events).catch(async (error: unknown) => {
    if (!(error instanceof LimitReached)) throw error;
    await reception.undo?.();
    throw new Refusal(OUTCOME_OF_LIMIT[error.limit], { "retry-after": String(error.retryAfterSeconds) });
  });
  return acknowledge(adapter, eventIds, events.length - eventIds.length);
}
