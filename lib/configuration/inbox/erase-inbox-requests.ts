import { unlessUnreadable } from "@/lib/foundation/encryption/keyring";
import { parsePublicId } from "@/lib/foundation/ids/public-id";
import type { Services } from "@/lib/runtime/services";

/** The ids that a request's event may have. Every profile names the event, or a delivery, whose id starts as its event's. */
export function eventRangeOf(headers: Record<string, string>): { gte: string; lte: string } | null {
  for (const [name, value] of Object.entries(headers)) {
    const eventId = /^webhook-id$|-event-id$/.test(name) && parsePublicId("event", value);
    if (eventId) return { gte: eventId, lte: eventId };
    const start = name.endsWith("-delivery-id") && parsePublicId("delivery", value)?.slice(0, 19);
    if (start) return { gte: `${start}0000-000000000000`, lte: `${start}ffff-ffffffffffff` };
  }
  return null;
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
    const range = eventRangeOf(JSON.parse(headers) as Record<string, string>);
    return range !== null && range.gte <= eventId && eventId <= range.lte;
  });
}

/** The same for those whose body holds the text. */
export function eraseRequestsNaming(services: Services, tenantId: string, text: string): Promise<void> {
  return eraseRequests(services, tenantId, "sealedBody", (body) => Buffer.from(body, "base64").includes(text));
}
