"use client";

import { useMutation } from "@tanstack/react-query";
import { Building2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { goToProvider } from "./session";

/** `orPassword` is set where a password form follows. */
export function SsoButton({ next, orPassword }: { next: string; orPassword: boolean }): ReactNode {
  const { mutate, isPending, error } = useMutation({ mutationFn: () => goToProvider(next) });
  return (
    <>
      {error && <Callout tone="danger">{error.message}</Callout>}
      <Button
        variant={orPassword ? "secondary" : "primary"}
        size="lg"
        icon={Building2}
        busy={isPending}
        onClick={() => mutate()}
      >
        Continue with single sign-on
      </Button>
      {orPassword && (
        <p className="flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t after:flex-1 after:border-t">
          or
        </p>
      )}
    </>
  );
}
