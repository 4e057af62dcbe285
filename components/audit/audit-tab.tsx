"use client";

import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { AuditLog } from "./audit-log";
import { targetPath } from "./audit-wording";

const TOPICS = {
  "webhook.": "Webhooks",
  "webhook.secret_": "Signing secrets",
  "automation_secret.": "Automation secret",
  "auth_config.": "Auth configs",
  "source.": "Sources",
  "api_key.": "API keys",
  "delivery.": "Replays and retries",
  "replay.": "Bulk replays",
  "backfill.": "Backfills",
  "event_type.": "Event types",
  "member.": "Members",
  "invitation.": "Invitations",
  "portal_link.": "Portal links",
  "tenant.": "Tenant settings",
};

export function AuditTab(): ReactNode {
  const { href } = useTenant();
  return (
    <AuditLog
      path="/audit-log"
      description="Every change, reveal and replay in this tenant: who, when and from where."
      topics={TOPICS}
      hrefOf={(entry) => {
        const path = targetPath(entry);
        return path && href(path);
      }}
    />
  );
}
