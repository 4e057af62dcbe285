import { createHmac } from "node:crypto";
import type { IncomingHttpHeaders } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { Actor, ActorContext, TenantContext } from "@/lib/accounts/access/context";
import { tenantSchema } from "@/lib/accounts/tenants/tenant-schemas";
import { inboxSchema } from "@/lib/configuration/inbox/inbox-schemas";
import { Keyring } from "@/lib/foundation/encryption/keyring";
import { AppError, conflict } from "@/lib/foundation/errors";
import { headerText } from "@/lib/foundation/http/header-text";
import type { Answer } from "@/lib/foundation/http/json-response";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import { withDashes } from "@/lib/foundation/ids/ulid";
import { isReadOnly } from "@/lib/foundation/schemas/read-only-calls";
import { validate } from "@/lib/foundation/schemas/validate";
import { idempotencyKey } from "@/lib/publishing/events/event-schemas";
import type { Route } from "./route";

const KEY_LIFETIME_MS = 24 * 3_600_000;
const REPLY_TIMEOUT_MS = 30_000;
const POLL_INTERVAL_MS = 100;

const keyHeader = z.object({ "Idempotency-Key": idempotencyKey });

export function idempotencyKeyOf(headers: IncomingHttpHeaders): string | undefined {
  const sent = headerText(headers, "idempotency-key");
  return sent && validate(keyHeader, { "Idempotency-Key": sent })["Idempotency-Key"];
}

/** Whether `answerOnce` serves the route. Publishing keeps its keys with the events instead. */
export function storesReplies({ method, path, access }: Route): boolean {
  return access !== "public" && access !== "publish" && !isReadOnly(method, path);
}

export function callerId(actor: Actor): string {
  if (actor.kind === "user") return actor.userId;
  return actor.kind === "portal" ? actor.sessionId : actor.keyId;
}

/** What erasure finds a reply by. A route outside any tenant may answer with one, and an inbox shows events' data. */
function contentsOf({ response }: Route, { body }: Answer): { tenantId?: string | null; holdsPayloads?: boolean } {
  if (response !== tenantSchema) return { holdsPayloads: response === inboxSchema };
  return { tenantId: parsePublicId("tenant", (JSON.parse(body.toString()) as { id: string }).id) };
}

/**
 * Runs `act` for the first request with this key from this caller, and gives its answer to every repeat. Since a request
 * may hold a password and a reply a new secret, all that is stored is derived from the key, which the caller alone has.
 */
export async function answerOnce(
  ctx: ActorContext | TenantContext,
  request: { key: string; route: Route; target: string; body: Buffer },
  act: () => Promise<Answer>,
): Promise<Answer> {
  const tenantId = "tenant" in ctx ? ctx.tenant.id : null;
  const caller = JSON.stringify([callerId(ctx.actor), tenantId, request.key]);
  const secret = ctx.keyring.fingerprint("idempotency", caller).toString("base64");
  const id = withDashes(createHmac("sha256", secret).update("key").digest("hex").slice(0, 32));
  const requestHash = createHmac("sha256", secret).update(`${request.target}\n`).update(request.body).digest();
  const row = `idempotent_request:${id}` as const;
  // Sealed twice: a leaked secret key and a guessed idempotency key must stop working when the former is changed.
  const callersKeyring = new Keyring(secret);
  const seal = (text: string): Buffer<ArrayBuffer> =>
    ctx.keyring.seal(row, callersKeyring.seal(row, text).toString("base64"));
  const open = (sealed: Uint8Array): string =>
    callersKeyring.open(row, Buffer.from(ctx.keyring.open(row, sealed), "base64"));
  const requests = ctx.db.idempotentRequest;
  const where = { id };

  async function claim(): Promise<boolean> {
    const [replyDueAt, expiresAt] = [new Date(Date.now() + REPLY_TIMEOUT_MS), new Date(Date.now() + KEY_LIFETIME_MS)];
    const data = { id, requestHash, replyDueAt, expiresAt, tenantId };
    return (await requests.createMany({ data, skipDuplicates: true })).count === 1;
  }

  while (!(await claim())) {
    const first = await requests.findUnique({ where });
    if (!first) continue;
    if (!requestHash.equals(first.requestHash)) {
      throw conflict("idempotency_conflict", "This Idempotency-Key was used for another request.");
    }
    if (first.sealedReply) {
      const answer = JSON.parse(open(first.sealedReply)) as Answer;
      return { ...answer, headers: { ...answer.headers, "idempotent-replayed": "true" } };
    }
    if (first.replyDueAt <= new Date()) {
      throw conflict(
        "outcome_unknown",
        "The first try never reported back, and may have been done. Check that before you do it again.",
      );
    }
    await sleep(POLL_INTERVAL_MS);
  }

  // The caller is owed the outcome of `act`, whether or not it can be recorded.
  const warn = (err: unknown): void => ctx.log.warn({ err }, "The outcome of an idempotent request wasn't stored");
  try {
    const answer = await act();
    const data = { sealedReply: seal(JSON.stringify(answer)), ...contentsOf(request.route, answer) };
    // The row is gone if its tenant was deleted meanwhile.
    await requests.updateMany({ where, data }).catch(warn);
    return answer;
  } catch (error) {
    // A refusal has changed nothing, so its key is free again. Any other failure may have come after the commit.
    if (error instanceof AppError) await requests.deleteMany({ where }).catch(warn);
    else await requests.updateMany({ where, data: { replyDueAt: new Date() } }).catch(warn);
    throw error;
  }
}
