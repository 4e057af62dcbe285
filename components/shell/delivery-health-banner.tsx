"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { accountApi } from "@/components/api/client";
import { Callout } from "@/components/ui/callout";

export function DeliveryHealthBanner(): ReactNode {
  const { data: trouble } = useQuery({
    queryKey: ["delivery-health"],
    // Here a 503 is an answer, not a failure to get one.
    queryFn: async () => (await accountApi.GET("/health/delivery")).error?.error.message ?? null,
    refetchInterval: 15_000,
  });
  if (!trouble) return null;
  return (
    <Callout tone="danger" title="Deliveries are held up" className="mb-6">
      {trouble}
    </Callout>
  );
}
