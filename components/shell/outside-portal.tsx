import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { PageHeader } from "@/components/ui/page-header";
import { useTenant } from "./tenant-context";

/** In place of a screen that a portal isn't offered, when its address is typed. */
export function OutsidePortal(): ReactNode {
  const { href } = useTenant();
  return (
    <>
      <PageHeader title="Not available" />
      <EmptyState
        icon={Lock}
        title="Your link doesn't open this page"
        action={<ButtonLink href={href("/webhooks")}>Go to your webhooks</ButtonLink>}
      >
        You came in through a portal link. If you need more, ask whoever gave it to you.
      </EmptyState>
    </>
  );
}
