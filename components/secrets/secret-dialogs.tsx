"use client";

import { createContext, use, useState, type ReactNode } from "react";
import { ReplaceDialog } from "./replace-dialog";
import { useReveal } from "./use-reveal";
import type { Replacement, Secret } from "./use-secrets";

type Start = (action: "reveal" | Replacement, secret: Secret) => void;

const StartContext = createContext<Start | null>(null);

/** Holds the dialogs above the rows that open them: replacing a secret moves or removes its row. */
export function SecretDialogs({ children }: { children: ReactNode }): ReactNode {
  const [replacing, setReplacing] = useState<{ secret: Secret; how: Replacement }>();
  const { reveal, dialog } = useReveal();
  const start: Start = (how, secret) => (how === "reveal" ? reveal({ secret }) : setReplacing({ secret, how }));
  return (
    <StartContext value={start}>
      {children}
      {replacing ? <ReplaceDialog {...replacing} onClose={() => setReplacing(undefined)} /> : dialog}
    </StartContext>
  );
}

export function useSecretDialogs(): Start {
  const start = use(StartContext);
  if (!start) throw new Error("useSecretDialogs works only inside SecretDialogs.");
  return start;
}
