import type { NextConfig } from "next";
import { PORTAL_ROOT, PORTAL_ROUTES, PORTAL_SEGMENT } from "./lib/accounts/portal/portal-routes";

const config: NextConfig = {
  // Otherwise a lock file in some folder above would be taken for the project's.
  turbopack: { root: import.meta.dirname },
  experimental: {
    // An installed package's folder may be read-only.
    isrFlushToDisk: false,
    // A page's code is loaded when somebody first opens it, not every page's at the start.
    preloadEntriesOnStart: false,
    // The package ships none.
    turbopackSourceMaps: process.env.NODE_ENV === "development",
  },
  // Otherwise a public URL on 127.0.0.1 would become localhost in the redirect URI of single sign-on.
  skipProxyUrlNormalize: true,
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  // `npm run typecheck` checks the whole project; doing it again here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  rewrites: () => [
    // A browser asks for this whenever a page has no icon link, as it briefly hasn't on going back.
    { source: "/favicon.ico", destination: "/icon.svg" },
    ...Object.keys(PORTAL_ROUTES).map((route) => ({
      source: PORTAL_ROOT + route,
      destination: `/t/${PORTAL_SEGMENT}${route}`,
    })),
  ],
  headers: () => [
    // It can't name origins. Who may frame the portal is in the policy of proxy.ts.
    { source: `/:path((?!${PORTAL_ROOT.slice(1)}(?:/|$)).*)`, headers: [{ key: "X-Frame-Options", value: "DENY" }] },
    {
      source: "/:path*",
      headers: [
        { key: "X-Content-Type-Options", value: "nosniff" },
        // Set-up, invitation and portal links carry their token in the address.
        { key: "Referrer-Policy", value: "no-referrer" },
      ],
    },
  ],
};

export default config;
