import { unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import type { Services } from "@/lib/runtime/services";

/** The ids that a request's event may have, by the events and deliveries in its headers. A delivery's id starts as its event's. */
export function eventRangesOf(headers: Record<string, string>): { gte: string; lte: string }[] {
  const ids = Object.values(headers).flatMap((value) => value.match(/(evt|dlv)_[0-9A-Z]{26}/g) ?? []);
  return ids.flatMap((id) => {
    const eventId = parsePublicId("event", id);
    if (eventId) return { gte: eventId, lte: eventId };
    const start = parsePublicId("delivery", id)?.slice(0, 19);
    return start ? { gte: `${start}0000-000000000000`, lte: `${start}ffff-ffffffffffff` } : [];
  });
}

/** Requests are encrypted, so each is opened to be judged. An inbox keeps only a few. */
async function eraseRequests(
  { db, keyring }: Services,
  tenantId: string,
  part: "sealedHeaders" | "sealedBody",
  matches: (opened: string) => boolean,
): Promise<void> {
  for (const { webhookId } of await db.testInbox.findMany({ where: { webhook: { tenantId } } })) {
    const requests = await db.testInboxRequest.findMany({
      where: { webhookId },
      select: { id: true, sealedHeaders: true, sealedBody: part === "sealedBody" },
    });
    const found = requests.filter((request) =>
      unlessUnreadable(
        () => matches(keyring.open(`test_inbox_request:${request.id}`, request[part])),
        () => false,
      ),
    );
    if (found.length > 0) await db.testInboxRequest.deleteMany({ where: { id: { in: found.map(({ id }) => id) } } });
  }
  await db.idempotentRequest.deleteMany({ where: { tenantId, holdsPayloads: true } });
}

/** From the tenant's inboxes, and with them the stored replies that show an inbox. */
export function eraseRequestsOfEvent(services: Services, tenantId: string, eventId: string): Promise<void> {
  return eraseRequests(services, tenantId, "sealedHeaders", (headers) => {
    const ranges = eventRangesOf(JSON.parse(headers) as Record<string, string>);
    // A profile needn't send an id, and then a request may be any event's.
    return ranges.length === 0 || ranges.some(({ gte, lte }) => gte <= eventId && eventId <= lte);
  });
}

/** The same for those whose body holds the text. */
export function eraseRequestsNaming(services: Services, tenantId: string, text: string): Promise<void> {
  return eraseRequests(services, tenantId, "sealedBody", (body) => Buffer.from(body, "base64").includes(text));
}
