"use client";

import { useQuery } from "@tanstack/react-query";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { CenteredPage } from "@/components/shell/centered-page";
import { PageSpinner } from "@/components/shell/signed-in";
import { ButtonLink } from "@/components/ui/button";
import { LinkFailure } from "./link-failure";
import { signInWithPortalLink, whoIsSignedIn } from "./session";

export function PortalScreen(): ReactNode {
  const token = useSearchParams().get("token") ?? "";
  // A query runs once however often React mounts this, and the link can be spent only once.
  const { data, error, refetch } = useQuery({
    queryKey: ["portal-link", token],
    async queryFn() {
      if (!(await signInWithPortalLink(token))) return { gone: true, me: await whoIsSignedIn() };
      location.replace("/");
      return { gone: false, me: null };
    },
    staleTime: Infinity,
    retry: false,
    refetchOnWindowFocus: false,
  });
  if (error) return <LinkFailure error={error} onRetry={() => void refetch()} />;
  if (!data?.gone) return <PageSpinner />;
  return (
    <CenteredPage
      title="This link no longer works"
      description="A portal link works once, for 5 minutes. Go back to where you got it, and open a new one."
    >
      {data.me && (
        <ButtonLink href="/" size="lg">
          Go to your console
        </ButtonLink>
      )}
    </CenteredPage>
  );
}
