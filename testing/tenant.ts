import { randomBytes } from "node:crypto";
import type { ServerOptions } from "node:https";
import { encode } from "next-auth/jwt";
import { expect, onTestFinished, vi } from "vitest";
import type { Role } from "@/lib/accounts/access/permissions";
import { PORTAL_SESSION_HEADER } from "@/lib/accounts/portal/portal-routes";
import { sessionCookie } from "@/lib/accounts/sessions/authenticate-session";
import { openSession } from "@/lib/accounts/sessions/open-session";
import { parsePublicId, type IdKind } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Installation } from "./installation";
import { startReceiver, type Answer } from "./receiver";

export const POLLING = { timeout: 20_000, interval: 50 };

export type TestTenant = Awaited<ReturnType<typeof newTenant>>;

/** The uuid behind a public id, for ageing rows. */
export function storedId(kind: IdKind, id: string): string {
  return parsePublicId(kind, id) as string;
}

/** A receiver that closes when the test ends. */
export async function newReceiver(answer?: Answer, tls?: ServerOptions) {
  const receiver = await startReceiver(answer, tls);
  onTestFinished(() => receiver.close());
  return receiver;
}

/** A client with the cookie that signing in would have set for this session. */
export async function sessionClient({ settings, services, anonymous }: Installation, sessionToken: string) {
  const { name } = sessionCookie(settings.publicUrl);
  const token = await encode({ token: { sub: sessionToken }, secret: services.keyring.sessionSecret, salt: name });
  return anonymous.with({ cookie: `${name}=${token}`, origin: settings.publicUrl });
}

/** Opens a portal link as its page does. Null if the link no longer works. */
export async function openLink(app: Installation, url: string) {
  const token = new URL(url).searchParams.get("token");
  const { session } = await app.anonymous.post("/portal-links/open", { token });
  return session ? app.anonymous.with({ [PORTAL_SESSION_HEADER]: session.token }) : null;
}

/** A fresh tenant, with a client that holds a key of all scopes. */
export async function newTenant(app: Installation, fields = {}) {
  const tenant = await app.platform.post("/tenants", { slug: `t-${randomBytes(6).toString("hex")}`, ...fields });
  const inTenant = { "hookwright-tenant": tenant.slug };
  const apiKey = await app.platform.with(inTenant).post("/api-keys", {});
  const api = app.anonymous.with({ authorization: `Bearer ${apiKey.key}` });
  const tenantId = storedId("tenant", tenant.id);

  /** Waits until the delivery's detail matches, and gives it. */
  function deliveryWhen(id: string, expected: object) {
    return vi.waitFor(async () => {
      const delivery = await api.get(`/deliveries/${id}`);
      expect(delivery).toMatchObject(expected);
      return delivery;
    }, POLLING);
  }

  return {
    id: tenant.id as string,
    slug: tenant.slug as string,
    apiKey,
    api,
    deliveryWhen,

    /** A webhook to a receiver of its own. */
    async addWebhook(webhookFields = {}, answer?: Answer) {
      const receiver = await newReceiver(answer);
      return { receiver, webhook: await api.post("/webhooks", { url: receiver.url, ...webhookFields }) };
    },

    /** Publishes an event, and gives the id of its first delivery. */
    async publish(eventFields = {}): Promise<string> {
      return (await api.post("/events", { type: "order.created", data: { n: 1 }, ...eventFields })).deliveries[0]?.id;
    },

    /** Moves a waiting retry to now, as if its wait had passed. */
    async skipWait(deliveryId: string) {
      const [{ webhook_id: webhookId }] = await app.sql(
        "update hookwright.webhook_delivery set next_attempt_at = now() where id = $1 returning webhook_id",
        storedId("delivery", deliveryId),
      );
      await app.services.wakeLanes([webhookId]);
    },

    /** The session of a customer who came in through a portal link. */
    async openPortal(role: "ADMIN" | "VIEWER" = "ADMIN", allow: string[] = []) {
      const link = await app.platform.with(inTenant).post("/portal-links", { email: "guest@example.com", role, allow });
      return (await openLink(app, link.url))!.with(inTenant);
    },

    /** A new member, signed in. Their account has no usable password. */
    async signIn(role: Role, { isOperator = false } = {}) {
      const userId = newId();
      const email = `${role.toLowerCase()}-${randomBytes(6).toString("hex")}@example.com`;
      await app.services.db.user.create({
        data: {
          id: userId,
          email,
          name: role,
          passwordHash: "",
          isOperator,
          memberships: { create: { id: newId(), tenantId, role } },
        },
      });
      const sessionToken = await openSession(app.services.db, userId, "password");
      return { ...(await sessionClient(app, sessionToken)).with(inTenant), email, userId };
    },
  };
}
