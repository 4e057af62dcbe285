import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { ButtonLink } from "@/components/ui/button";

export function PasswordsOff(): ReactNode {
  return (
    <CenteredPage title="Passwords are turned off" description="Everybody here uses single sign-on.">
      <ButtonLink variant="primary" size="lg" href="/sign-in">
        Back to sign in
      </ButtonLink>
    </CenteredPage>
  );
}
