"use client";

import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf, type Api } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { RevealDialog, type RevealedValues } from "./reveal-dialog";
import type { Secret } from "./use-secrets";

interface Subject {
  secret: Secret;
  rotationId?: string;
}

function fetchValues(api: Api, { secret, rotationId }: Subject): Promise<RevealedValues> {
  const { webhookId, eventTypeId, authConfigId } = secret;
  const at = (id: string): { params: { path: { id: string } } } => ({ params: { path: { id } } });
  if (rotationId) return dataOf(api.POST("/rotations/{id}/reveal", at(rotationId)));
  if (authConfigId) return dataOf(api.POST("/auth-configs/{id}/reveal", at(authConfigId)));
  if (webhookId) return dataOf(api.POST("/webhooks/{id}/reveal-secret", at(webhookId)));
  if (eventTypeId) return dataOf(api.POST("/event-types/{id}/reveal-secret", at(eventTypeId)));
  return dataOf(api.POST("/automation-secret/reveal"));
}

/** Render `dialog`, which shows the value for a while once `reveal` has fetched it. */
export function useReveal(): { reveal: (subject: Subject) => void; dialog: ReactNode } {
  const { api } = useTenant();
  const [shown, setShown] = useState<{ secret: Secret; values: RevealedValues }>();
  const revealing = useMutation({
    // The values are not the mutation's result, so no cache ever holds them.
    mutationFn: async (subject: Subject) =>
      setShown({ secret: subject.secret, values: await fetchValues(api, subject) }),
    onError: (error) => toast.error(error.message),
  });
  return {
    reveal: (subject) => revealing.isPending || revealing.mutate(subject),
    dialog: shown && <RevealDialog {...shown} onClose={() => setShown(undefined)} />,
  };
}
