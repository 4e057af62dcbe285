import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { Button } from "@/components/ui/button";

/** For a link that may still be good: it couldn't be checked. */
export function LinkFailure({ error, onRetry }: { error: Error; onRetry: () => void }): ReactNode {
  return (
    <CenteredPage title="The link didn't open" description={error.message}>
      <Button size="lg" onClick={onRetry}>
        Try again
      </Button>
    </CenteredPage>
  );
}
