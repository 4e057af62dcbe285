"use client";

import { useMutation } from "@tanstack/react-query";
import { createContext, use, useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useTenant } from "@/components/shell/tenant-context";
import { ReplaceDialog } from "./replace-dialog";
import { RevealDialog } from "./reveal-dialog";
import { revealSecret, type Replacement } from "./secret-requests";
import { StillPausedNotice } from "./still-paused-notice";
import type { Secret } from "./use-secrets";

export type SecretAction = "reveal" | Replacement;
type Start = (action: SecretAction, secret: Secret) => void;
type Open = { secret: Secret; how: Replacement } | { secret: Secret; values: Record<string, string> };

const StartContext = createContext<Start | null>(null);

/** Holds the dialogs above the rows that open them: replacing a secret moves or removes its row. */
export function SecretDialogs({ secrets = [], children }: { secrets?: Secret[]; children: ReactNode }): ReactNode {
  const { api, can } = useTenant();
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);
  const revealing = useMutation({
    // The values are not the mutation's result, so no cache ever holds them.
    async mutationFn(secret: Secret) {
      const values = await revealSecret(api, secret);
      setOpen((other) => other ?? { secret, values });
    },
    onError: (error) => toast.error(error.message),
  });
  const start: Start = (action, secret) => {
    if (action !== "reveal") setOpen({ secret, how: action });
    else if (!revealing.isPending) revealing.mutate(secret);
  };
  return (
    <StartContext value={start}>
      {can("manage") && !(open && "how" in open) && <StillPausedNotice secrets={secrets} />}
      {children}
      {open &&
        ("how" in open ? <ReplaceDialog {...open} onClose={close} /> : <RevealDialog {...open} onClose={close} />)}
    </StartContext>
  );
}

export function useSecretDialogs(): Start {
  const start = use(StartContext);
  if (!start) throw new Error("useSecretDialogs works only inside SecretDialogs.");
  return start;
}
