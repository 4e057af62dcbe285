"use client";

import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { Button, ButtonLink } from "@/components/ui/button";

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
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
