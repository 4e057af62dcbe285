"use client";

import type { ReactNode } from "react";
import { AuditLog } from "@/components/audit/audit-log";

export function PlatformAuditTab(): ReactNode {
  return (
    <AuditLog
      path="/platform-audit-log"
      description="Changes to platform keys and passwords. Each tenant has a log of its own."
      topics={{ "api_key.": "Platform keys", "user.": "Passwords" }}
      hrefOf={({ action }) => (action.startsWith("api_key.") ? "/platform/keys" : undefined)}
    />
  );
}
