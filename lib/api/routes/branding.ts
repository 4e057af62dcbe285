import { z } from "zod";
import { findLogo, updateBranding, viewBranding } from "@/lib/accounts/branding/branding";
import { brandingSchema, editableBrandingSchema, updateBrandingInput } from "@/lib/accounts/branding/branding-schemas";
import { COMMON_HEADERS } from "@/lib/foundation/http/json-response";
import { requiredText } from "@/lib/foundation/schemas/fields";
import { route } from "../route";

const LOGO_HEADERS = {
  ...COMMON_HEADERS,
  "cache-control": "public, max-age=31536000, immutable",
  // Only the file's first bytes were checked. Whatever follows them can't run, even when it is opened as a page.
  "content-security-policy": "default-src 'none'; sandbox",
};

export const brandingRoutes = [
  route({
    name: "getBranding",
    method: "GET",
    path: "/branding",
    summary: "Read the name, logo and accent colour that the portal shows",
    access: "public",
    response: brandingSchema,
    handle: (ctx) => viewBranding(ctx.db),
  }),
  route({
    name: "getLogo",
    method: "GET",
    path: "/branding/logo",
    summary: "Fetch the portal's logo",
    description: "This is the branding's `logoUrl`. It can be cached for good, and is 404 once the logo is replaced.",
    access: "public",
    query: z.object({ digest: requiredText(64) }),
    file: "image/*",
    async handle(ctx, { query }) {
      const { bytes, mediaType } = await findLogo(ctx.db, query.digest);
      return new Response(bytes, { headers: { ...LOGO_HEADERS, "content-type": mediaType } });
    },
  }),
  route({
    name: "getEditableBranding",
    method: "GET",
    path: "/platform/branding",
    summary: "Read the portal's branding, with its revision",
    access: "platform",
    response: editableBrandingSchema,
    handle: (ctx) => viewBranding(ctx.db),
  }),
  route({
    name: "updateBranding",
    method: "PATCH",
    path: "/platform/branding",
    summary: "Change the portal's name, logo or accent colour",
    description: "They apply to every tenant's portal. `null` removes one.",
    access: "platform",
    body: updateBrandingInput,
    response: editableBrandingSchema,
    handle: (ctx, { body }) => updateBranding(ctx, body),
  }),
];
