"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { useState, type CSSProperties, type ReactNode } from "react";
import { Toaster } from "sonner";
import { createQueryClient } from "@/components/api/query-client";

const TOAST_STYLE = {
  fontFamily: "var(--font-sans)",
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line-strong)",
} as CSSProperties;

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [queryClient] = useState(createQueryClient);
  return (
    <QueryClientProvider client={queryClient}>
      <NuqsAdapter>{children}</NuqsAdapter>
      <Toaster position="bottom-center" style={TOAST_STYLE} />
    </QueryClientProvider>
  );
}
