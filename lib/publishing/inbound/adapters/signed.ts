import { hash } from "node:crypto";
import { findLiveSecrets, openSigningSecret, secretOwner } from "@/lib/configuration/secret-store/signing-secrets";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import { instant } from "@/lib/foundation/schemas/instant";
import type { Services } from "@/lib/runtime/services";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { verifyRequest } from "@/lib/wire/verify";
import { Refusal, requireFresh, requireSignature, type Adapter } from "../adapter";
import { claimNonce, releaseNonce } from "../claim-keys";
import type { PluginWebhook } from "../find-source-at";
import { eventTypeOf } from "../inbound-events";
import { JsonPart } from "../json-part";

/** Fails closed: whatever keeps the store from answering, the request isn't accepted. Answers with its undoing. */
async function spendNonce({ pool, log }: Services, sourceId: string, nonce: string): Promise<() => Promise<unknown>> {
  if (nonce === "") throw new Refusal("missing_nonce");
  const digest = hash("sha256", nonce);
  const claimed = await claimNonce(pool, sourceId, [digest]).catch((err: unknown) => {
    log.warn({ err }, "Couldn't check a nonce");
    throw new Refusal("nonce_store_unavailable", { "retry-after": "2" });
  });
  if (claimed.length === 0) throw new Refusal("nonce_seen");
  return () => releaseNonce(pool, sourceId, digest);
}

/** Both directions share one secret, so a request that we sent would verify if it were sent back. */
async function isOwnEvent({ db }: Services, tenantId: string, eventId: string): Promise<boolean> {
  const id = parsePublicId("event", eventId);
  return id !== null && (await db.event.count({ where: { id, tenantId } })) > 0;
}

export const signed: Adapter = {
  methods: ["POST"],
  async receive({ header, body }, { services, source }) {
    const { tenantId } = source;
    const { id: webhookId, code, brand, isDeleted } = source.webhook as PluginWebhook;
    const prefix = `x-${brand.toLowerCase()}`;

    const timestamp = header(`${prefix}-timestamp`);
    requireFresh(timestamp);

    if (isDeleted) throw new Refusal("webhook_deleted");
    const signature = requireSignature(header(`${prefix}-signature`));
    const live = await findLiveSecrets(services.db, secretOwner(tenantId, { webhookId }));
    const verification = verifyRequest({
      profile: PROFILES.plugin,
      brand,
      headers: { [`${prefix}-timestamp`]: timestamp, [`${prefix}-signature`]: signature },
      body,
      secrets: live.map((secret) => openSigningSecret(services.keyring, secret)),
      now: new Date(),
    });
    if (verification !== "valid") throw new Refusal(verification === "stale" ? "stale_timestamp" : "bad_signature");

    const undo = await spendNonce(services, source.id, header(`${prefix}-nonce`));

    const envelope = JsonPart.parse(body);
    if (!envelope.exists) throw new Refusal("invalid_json");
    const id = envelope.at("id").text;
    if (!id || id !== header(`${prefix}-event-id`)) throw new Refusal("event_id_mismatch");

    if (await isOwnEvent(services, tenantId, id)) return { known: 1 };
    const event = {
      type: eventTypeOf(`plugin.${code}`, envelope.at("type").text),
      data: envelope.at("data").bytes,
      occurredAt: instant.safeParse(envelope.at("occurred_at").text).data,
      duplicateKey: [id],
    };
    return { events: [event], undo };
  },
};
