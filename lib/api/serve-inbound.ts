import type { IncomingMessage } from "node:http";
import { findInboxByToken, receiveInInbox } from "@/lib/configuration/inbox/receive-in-inbox";
import { MAX_BODY_BYTES } from "@/lib/configuration/webhooks/webhook-schemas";
import { AppError } from "@/lib/foundation/errors";
import { clientAddress, isInRanges } from "@/lib/foundation/http/client-address";
import { jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";
import { Refusal, type InboundRequest } from "@/lib/publishing/inbound/adapter";
import { findSourceAt, type SourceAddress } from "@/lib/publishing/inbound/find-source-at";
import { receiveRequest, type Received } from "@/lib/publishing/inbound/receive-request";
import { recordRequest } from "@/lib/publishing/inbound/record-request";
import { allowedRanges } from "@/lib/publishing/sources/allowed-addresses";
import { OUTCOMES } from "@/lib/publishing/sources/request-outcomes";
import type { Services } from "@/lib/runtime/services";
import { readBody } from "./read-body";

async function admit(incoming: IncomingMessage, address: string, allowed: string[]): Promise<InboundRequest> {
  if (allowed.length > 0 && !isInRanges(address, allowedRanges(allowed))) throw new Refusal("address_not_allowed");
  const body = await readBody(incoming).catch((error: unknown) => {
    throw error instanceof AppError && error.kind === "too_large" ? new Refusal("too_large") : error;
  });
  const { method = "", url: target = "", headers } = incoming;
  const query = new URLSearchParams(/\?.*/.exec(target)?.[0]);
  return { method, target, query, body, header: (name) => String(headers[name] ?? "") };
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
  const { answer, outcome, ...counts } = await admit(incoming, address, source.allowedSourceIps)
    .then((request) => receiveRequest(services, source, request))
    .catch(refuse);
  if (outcome) await recordRequest(services, { sourceId: source.id, address, outcome, ...counts });
  return answer;
}

/** A test inbox is a receiver, not an API route: its address is its only credential and its body is any bytes. */
export async function serveInbox(services: Services, token: string, incoming: IncomingMessage): Promise<Answer> {
  const inbox = await findInboxByToken(services, token);
  const body = await readBody(incoming, MAX_BODY_BYTES);
  const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
  const signature = await receiveInInbox(services, inbox, { headers, body });
  return jsonAnswer(inbox.answerStatus, { inbox: "received", signature });
}
