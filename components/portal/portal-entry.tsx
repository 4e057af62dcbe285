"use client";

import { useQuery } from "@tanstack/react-query";
import { redirect, usePathname, useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { ApiError } from "@/components/api/api-error";
import { accountApi, dataOf } from "@/components/api/client";
import { keepVisit } from "@/components/api/portal-visit";
import { PORTAL_HOME, PORTAL_ROOT } from "@/lib/accounts/portal/portal-routes";
import { PortalFailure, PortalSpinner, useVisit } from "./portal-page";
import { PortalShell } from "./portal-shell";

/** Every address of the portal that is no page of the console: a link, its root, or a mistake. */
export function PortalEntry({ parentOrigins }: { parentOrigins: string[] }): ReactNode {
  const token = useSearchParams().get("token");
  const isRoot = usePathname() === PORTAL_ROOT;
  const visit = useVisit();
  if (isRoot && token !== null) return <OpenLink token={token} />;
  if (isRoot && visit?.session) redirect(PORTAL_ROOT + PORTAL_HOME);
  return <PortalShell parentOrigins={parentOrigins} />;
}

/** Answers with the page to go to. */
async function openLink(token: string): Promise<string> {
  try {
    const { session, path, ...options } = await dataOf(accountApi.POST("/portal-links/open", { body: { token } }));
    const endsAt = Date.now() + (session?.expiresInSeconds ?? 0) * 1000;
    keepVisit({ ...options, session: session && { token: session.token, endsAt } });
    return path;
  } catch (error) {
    // What can't be a token is a link that was cut off or mangled, which no retry mends.
    if (!(error instanceof ApiError && error.status === 422)) throw error;
    keepVisit({ session: null, returnUrl: null, theme: "system" });
    return PORTAL_HOME;
  }
}

function OpenLink({ token }: { token: string }): ReactNode {
  const router = useRouter();
  // A query runs once however often React mounts this, and the link can be spent only once.
  const { error, refetch } = useQuery({
    queryKey: ["portal-link", token],
    async queryFn() {
      const path = await openLink(token);
      router.replace(PORTAL_ROOT + path, { scroll: false });
      return path;
    },
    staleTime: Infinity,
    retry: false,
  });
  return error ? <PortalFailure message={error.message} onRetry={() => void refetch()} /> : <PortalSpinner />;
}
