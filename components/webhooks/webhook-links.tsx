"use client";

import type { ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Link } from "@/components/ui/link";

export function WebhookLinks({ webhooks }: { webhooks: readonly { id: string; code: string }[] }): ReactNode {
  const { href } = useTenant();
  if (webhooks.length === 0) return <span className="text-muted">No webhook</span>;
  return webhooks.map(({ id, code }, index) => (
    <span key={id}>
      {index > 0 && ", "}
      <Link href={href(`/webhooks/${id}`)} className="relative z-1 link">
        {code}
      </Link>
    </span>
  ));
}
