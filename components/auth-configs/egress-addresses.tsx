"use client";

import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { CopyButton } from "@/components/ui/copy-button";

/** For a receiver's allow-list. Nothing, unless the operator has named the addresses. */
export function EgressAddresses(): ReactNode {
  const { data } = useTenantQuery(["egress-addresses"], (api) => dataOf(api.GET("/egress-addresses")), { live: false });
  if (!data?.addresses.length) return null;
  const text = data.addresses.join(", ");
  return (
    <div role="group" aria-label="Addresses to allow" className="flex items-center gap-1 text-xs text-muted">
      <p className="min-w-0 wrap-anywhere">
        Behind a firewall? Requests come from <code translate="no">{text}</code>
      </p>
      <CopyButton text={text} label="Copy the addresses" />
    </div>
  );
}
