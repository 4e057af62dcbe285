// What the server must know of the portal before its page runs, which is why these don't come through the API.
import type { Metadata } from "next";
import { viewBranding } from "@/lib/accounts/branding/branding";
import { sharedServices } from "@/lib/runtime/per-process";

/** The origins that may frame the portal. */
export function portalOrigins(): string[] {
  return sharedServices().settings.portalOrigins;
}

/** The vendor's title and icon, in place of ours. */
export async function portalMetadata(): Promise<Metadata> {
  const { name, logoUrl } = await viewBranding(sharedServices().db);
  return {
    title: { absolute: name ?? "Webhooks", template: name ? `%s · ${name}` : "%s" },
    icons: logoUrl ?? "data:,",
  };
}
