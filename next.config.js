import type { NextConfig } from "next";

const config: NextConfig = {
  agentRules: false,
  poweredByHeader: false,
  devIndicators: false,
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  // `npm run typecheck` checks the whole project; doing it again here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  headers: () => [
    {
      source: "/:path*",
      headers: [
        { key: "X-Frame-Options", value: "DENY" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        // Set-up and invitation links carry their token in the address.
        { key: "Referrer-Policy", value: "no-referrer" },
      ],
    },
  ],
};

export default config;
