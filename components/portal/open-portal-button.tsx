"use client";

import { useMutation } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { createApi, dataOf } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";

interface OpenPortalButtonProps {
  tenant: { slug: string; name: string };
  size?: "sm" | "md";
}

/** Opens a tenant's portal for the operator, in a new tab. */
export function OpenPortalButton({ tenant, size }: OpenPortalButtonProps): ReactNode {
  const { email } = useTenant().me;
  const opening = useMutation({
    mutationFn: (_tab: Window) =>
      dataOf(createApi(tenant.slug).POST("/portal-links", { body: { email, role: "ADMIN" } })),
    onSuccess: ({ url }, tab) => tab.location.replace(url),
    onError(error, tab) {
      tab.close();
      toast.error(error.message);
    },
  });
  function open(): void {
    // A browser allows a new tab only during the click, so it is opened before there is a link.
    const tab = window.open();
    if (!tab) return void toast.error("The browser blocked the new tab. Allow pop-ups for this site, and try again.");
    tab.opener = null;
    opening.mutate(tab);
  }
  return (
    <Button
      size={size}
      icon={ExternalLink}
      title={`Open the portal of ${tenant.name} in a new tab`}
      className="relative z-1"
      busy={opening.isPending}
      onClick={open}
    >
      Open as this customer
    </Button>
  );
}
