"use client";

import { LoaderCircle } from "lucide-react";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { ApiError } from "@/components/api/api-error";
import { Button } from "@/components/ui/button";
import { CenteredPage } from "./centered-page";
import { useMe, type Me } from "./use-me";

export function PageSpinner(): ReactNode {
  return (
    <div data-loading role="status" aria-label="Loading" className="grid min-h-dvh place-items-center bg-canvas">
      <LoaderCircle className="size-5 animate-spin text-muted" />
    </div>
  );
}

/** Renders its children once it knows who is signed in. Anyone else is on their way to the sign-in page. */
export function SignedIn({ children }: { children: (me: Me) => ReactNode }): ReactNode {
  const { data, error, refetch } = useMe();
  if (data?.mustEnrol) redirect(`/second-factor?next=${encodeURIComponent(location.pathname + location.search)}`);
  if (data) return children(data);
  if (!error || (error instanceof ApiError && error.status === 401)) return <PageSpinner />;
  return (
    <CenteredPage title="The console didn't load" description={error.message}>
      <Button size="lg" onClick={() => void refetch()}>
        Try again
      </Button>
    </CenteredPage>
  );
}
