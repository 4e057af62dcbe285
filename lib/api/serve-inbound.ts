import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { findInboxByToken, receiveInInbox } from "@/lib/configuration/inbox/receive-in-inbox";
import { MAX_BODY_BYTES } from "@/lib/configuration/webhooks/webhook-schemas";
import { TenantSemaphore } from "@/lib/foundation/concurrency/tenant-semaphore";
import { AppError } from "@/lib/foundation/errors";
import { clientAddress, isInRanges } from "@/lib/foundation/http/client-address";
import { jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";
import { inTenantsTurn } from "@/lib/publishing/events/admission";
import { Refusal } from "@/lib/publishing/inbound/adapter";
import { findSourceAt, type InboundSource, type SourceAddress } from "@/lib/publishing/inbound/find-source-at";
import { receiveRequest, type Received } from "@/lib/publishing/inbound/receive-request";
import { recordRequest } from "@/lib/publishing/inbound/record-request";
import { allowedRanges } from "@/lib/publishing/sources/allowed-addresses";
import { OUTCOMES } from "@/lib/publishing/sources/request-outcomes";
import type { Services } from "@/lib/runtime/services";
import { BIG_BODY_BYTES } from "@/lib/foundation/json/json-body";
import { BODY_LIMIT, withBody } from "./read-body";

// Each tenant has one at a time.
const bigBodies = new TenantSemaphore(2);

/**
 * Anybody who knows an address can send to it, so these bodies have a share apart from the tenant's API calls. They are
 * verified, split or sealed on the thread that all requests share. A big one therefore takes a turn, which lasts as long
 * again after its answer: no tenant gets more than half of that thread.
 */
function withInboundBody<Result>(
  incoming: IncomingMessage,
  { tenantId, limit }: { tenantId: string; limit: number },
  use: (body: Buffer) => Promise<Result>,
): Promise<Result> {
  return withBody(incoming, { owner: `inbound ${tenantId}`, limit }, (body) => {
    if (body.length <= BIG_BODY_BYTES) return use(body);
    return new Promise((resolve, reject) => {
      async function useAndRest(): Promise<void> {
        const startedAt = performance.now();
        await use(body).then(resolve, reject);
        await sleep(performance.now() - startedAt);
      }
      bigBodies.run(tenantId, useAndRest).catch(reject);
    });
  });
}

async function receive(
  services: Services,
  source: InboundSource,
  incoming: IncomingMessage,
  address: string,
): Promise<Received> {
  const { tenantId, allowedSourceIps: allowed } = source;
  if (allowed.length > 0 && !isInRanges(address, allowedRanges(allowed))) throw new Refusal("address_not_allowed");
  const { method = "", url: target = "", headers } = incoming;
  const query = new URLSearchParams(/\?.*/.exec(target)?.[0]);
  const header = (name: string): string => String(headers[name] ?? "");
  return withInboundBody(incoming, { tenantId, limit: BODY_LIMIT }, (body) =>
    receiveRequest(services, source, { method, target, query, body, header }),
  ).catch((error: unknown) => {
    throw error instanceof AppError && error.kind === "too_large" ? new Refusal("too_large") : error;
  });
}

function refuse(error: unknown): Received {
  if (!(error instanceof Refusal)) throw error;
  const { outcome, message, headers } = error;
  return { outcome, answer: jsonAnswer(OUTCOMES[outcome].status, { error: { code: outcome, message } }, headers) };
}

/** A source is not an API route: its adapter decides who may call and what is answered. */
export async function serveSource(services: Services, at: SourceAddress, incoming: IncomingMessage): Promise<Answer> {
  const address = clientAddress(incoming, services.settings.trustedProxies);
  const source = await findSourceAt(services, at);
  const { answer, outcome, ...counts } = await receive(services, source, incoming, address).catch(refuse);
  if (outcome) await recordRequest(services, { sourceId: source.id, address, outcome, ...counts });
  return answer;
}

/** A test inbox is a receiver, not an API route: its address is its only credential and its body is any bytes. */
export async function serveInbox(services: Services, token: string, incoming: IncomingMessage): Promise<Answer> {
  const inbox = await findInboxByToken(services, token);
  const { tenantId } = inbox.webhook;
  const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
  const signature = await withInboundBody(incoming, { tenantId, limit: MAX_BODY_BYTES }, (body) =>
    inTenantsTurn(services, tenantId, () => receiveInInbox(services, inbox, { headers, body })),
  );
  return jsonAnswer(inbox.answerStatus, { inbox: "received", signature });
}
