import { z } from "zod";
import { createPortalLink } from "@/lib/accounts/portal/create-portal-link";
import { openedLinkSchema, portalLinkInput, portalLinkSchema } from "@/lib/accounts/portal/portal-schemas";
import { openPortalLink, revokePortalLinks } from "@/lib/accounts/portal/portal-sessions";
import { linkToken } from "@/lib/accounts/users/user-schemas";
import { email } from "@/lib/foundation/schemas/fields";
import { route } from "../route";

export const portalLinkRoutes = [
  route({
    name: "createPortalLink",
    method: "POST",
    path: "/portal-links",
    summary: "Make a link that opens one tenant's portal without an account",
    description:
      "The link works once, for 5 minutes, and its session lasts 8 hours. Both end with the key, or the operator's " +
      "session, that made it. The session reaches webhooks, auth configs, their secrets, the history and the " +
      "catalogue, and what `allow` adds.",
    access: "portal",
    body: portalLinkInput,
    response: portalLinkSchema,
    status: 201,
    handle: (ctx, { body }) => createPortalLink(ctx, body),
  }),
  route({
    name: "revokePortalLinks",
    method: "POST",
    path: "/portal-links/revoke",
    summary: "End a tenant's portal links and sessions",
    description: "Call it when somebody signs out of your product, or leaves that customer.",
    access: "portal",
    body: z.strictObject({ email: email.optional().meta({ description: "Only this person's. All, unless given." }) }),
    handle: (ctx, { body }) => revokePortalLinks(ctx, body.email),
  }),
  route({
    name: "openPortalLink",
    method: "POST",
    path: "/portal-links/open",
    summary: "Spend a portal link's token for a session",
    description: "The portal's page does this itself.",
    access: "public",
    body: z.strictObject({ token: linkToken }),
    response: openedLinkSchema,
    handle: (ctx, { body }) => openPortalLink(ctx, body.token),
  }),
];
