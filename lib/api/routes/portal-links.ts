import { createPortalLink, portalLinkInput, portalLinkSchema } from "@/lib/accounts/sessions/portal-links";
import { route } from "../route";

export const portalLinkRoutes = [
  route({
    name: "createPortalLink",
    method: "POST",
    path: "/portal-links",
    summary: "Make a link that opens one tenant's console without an account",
    description:
      "The link works once, for 5 minutes, and its session lasts 8 hours. Revoking this key ends both. The session " +
      "reaches webhooks, auth configs, their secrets, the history and the catalogue, and what `allow` adds.",
    access: "portal",
    body: portalLinkInput,
    response: portalLinkSchema,
    status: 201,
    handle: (ctx, { body }) => createPortalLink(ctx, body),
  }),
];
