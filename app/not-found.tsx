import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { ButtonLink } from "@/components/ui/button";

export default function NotFound(): ReactNode {
  return (
    <CenteredPage title="Page not found" description="There is nothing at this address. Check the link for a typo.">
      <ButtonLink href="/" size="lg">
        Go to your console
      </ButtonLink>
    </CenteredPage>
  );
}
