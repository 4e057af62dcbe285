import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "@/components/api/client";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { accentVariables } from "./accent-theme";
import { BrandMark } from "./brand-mark";

/** The theme's own greys are settled for the whole page. The browser's follow each preview's colour scheme. */
const GREYS = {
  "--color-surface": "Canvas",
  "--color-ink": "CanvasText",
  "--color-muted": "color-mix(in srgb, CanvasText 65%, Canvas)",
  "--color-line": "color-mix(in srgb, CanvasText 10%, Canvas)",
};

const WEBHOOKS = [
  { url: "https://example.com/hooks/orders", events: "order.*" },
  { url: "https://example.com/hooks/billing", events: "invoice.paid" },
];

/** A sketch of the portal, in light and in dark. */
export function PortalPreview({ name, logoUrl, accentColor }: Schemas["Branding"]): ReactNode {
  const colors = { ...GREYS, ...accentVariables(accentColor) };
  return (
    <div className="flex min-w-0 flex-col gap-4">
      {["light", "dark"].map((colorScheme) => (
        <div
          key={colorScheme}
          role="img"
          aria-label={`Preview of the portal in ${colorScheme}`}
          style={{ ...colors, colorScheme }}
          className="overflow-hidden rounded-lg border bg-surface text-ink shadow-xs"
        >
          <div inert>
            <div className="flex flex-wrap items-center gap-x-6 border-b px-4 *:min-h-12">
              <BrandMark name={name} logoUrl={logoUrl} />
              <div className="flex gap-5 text-sm font-medium whitespace-nowrap text-muted *:flex *:items-center">
                <span className="text-ink shadow-[inset_0_-2px_var(--color-accent)]">Webhooks</span>
                <span>History</span>
                <span>Dead letters</span>
              </div>
            </div>
            <div className="flex items-center justify-between gap-3 p-4">
              <span className="text-lg font-semibold">Webhooks</span>
              <Button variant="primary" icon={Plus}>
                New webhook
              </Button>
            </div>
            {WEBHOOKS.map(({ url, events }) => (
              <div key={url} className="flex items-center justify-between gap-3 border-t px-4 py-3 text-sm">
                <span className="link truncate">{url}</span>
                <Badge tone="accent" code>
                  {events}
                </Badge>
              </div>
            ))}
          </div>
        </div>
      ))}
    </div>
  );
}
