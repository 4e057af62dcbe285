"use client";

import type { ReactNode } from "react";
import { IS_PORTAL } from "@/components/api/portal-visit";
import { PortalFailure } from "@/components/portal/portal-page";
import { CenteredPage } from "@/components/shell/centered-page";
import { Button, ButtonLink } from "@/components/ui/button";

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  if (IS_PORTAL)
    return <PortalFailure message="Your webhooks don't depend on it, and go on working." onRetry={retry} />;
  return (
    <CenteredPage title="This page failed" description="The fault is in the console. Deliveries don't depend on it.">
      <Button variant="primary" size="lg" onClick={retry}>
        Try again
      </Button>
      <ButtonLink href="/" size="lg">
        Go to your console
      </ButtonLink>
    </CenteredPage>
  );
}
