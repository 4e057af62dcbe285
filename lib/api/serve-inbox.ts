import type { IncomingMessage } from "node:http";
import { findInboxByToken, receiveInInbox } from "@/lib/configuration/inbox/receive-in-inbox";
import { LARGEST_BODY_BYTES } from "@/lib/configuration/webhooks/webhook-schemas";
import { jsonAnswer, type Answer } from "@/lib/foundation/http/json-response";
import type { Services } from "@/lib/runtime/services";
import { readBody } from "./read-body";

/** A test inbox is a receiver, not an API route: its address is its only credential and its body is any bytes. */
export async function serveInbox(services: Services, token: string, incoming: IncomingMessage): Promise<Answer> {
  const inbox = await findInboxByToken(services, token);
  const body = await readBody(incoming, LARGEST_BODY_BYTES);
  const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
  const signature = await receiveInInbox(services, inbox, { headers, body });
  return jsonAnswer(inbox.answerStatus, { inbox: "received", signature });
}
