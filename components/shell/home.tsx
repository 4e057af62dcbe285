"use client";

import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { endSession } from "@/components/sign-in/session";
import { Button } from "@/components/ui/button";
import { CenteredPage } from "./centered-page";
import { wasLastTenant } from "./last-tenant";
import { SignedIn } from "./signed-in";

export function Home(): ReactNode {
  return (
    <SignedIn>
      {({ tenants, email }) => {
        const tenant = tenants.find(({ slug }) => wasLastTenant(slug)) ?? tenants[0];
        if (tenant) redirect(`/t/${tenant.slug}`);
        return (
          <CenteredPage title="You aren't in a tenant yet" description={`Ask an owner or admin to invite ${email}.`}>
            <Button size="lg" onClick={() => void endSession()}>
              Sign out
            </Button>
          </CenteredPage>
        );
      }}
    </SignedIn>
  );
}
