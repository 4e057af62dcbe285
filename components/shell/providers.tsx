"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { usePathname } from "next/navigation";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { useEffect, useState, type CSSProperties, type ReactNode } from "react";
import { Toaster } from "sonner";
import { createQueryClient } from "@/components/api/query-client";
import { isPortalAddress } from "@/lib/accounts/portal/portal-routes";

const TOAST_STYLE = {
  fontFamily: "var(--font-sans)",
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line-strong)",
} as CSSProperties;

/**
 * Who may frame a document, and which credential it uses, are settled when it loads. So a move by the router from the
 * portal to the console, or back, shows nothing and loads the address afresh.
 */
function useCrossedPortalBorder(): boolean {
  const isPortal = isPortalAddress(usePathname());
  const [wasPortal] = useState(isPortal);
  const hasCrossed = isPortal !== wasPortal;
  useEffect(() => {
    if (hasCrossed) location.reload();
  }, [hasCrossed]);
  return hasCrossed;
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  if (useCrossedPortalBorder()) return null;
  return (
    <QueryClientProvider client={queryClient}>
      <NuqsAdapter>{children}</NuqsAdapter>
      <Toaster position="bottom-center" style={TOAST_STYLE} />
    </QueryClientProvider>
  );
}
