import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { useRef } from "react";
import { toast } from "sonner";
import { useTenant } from "@/components/shell/tenant-context";
import type { Api } from "./client";
import { isSame } from "./merge-values";
import { useRefresh } from "./use-tenant-query";

/** A change made by one click. Its outcome is a toast, and it is pending until the screen shows the result. */
export function useAction<Data, Input = void>(
  act: (api: Api, input: Input) => Promise<Data>,
  doneMessage?: string,
): UseMutationResult<Data, Error, Input> {
  const { api } = useTenant();
  const refresh = useRefresh();
  const inFlight = useRef<{ input: unknown }>(undefined);
  const action = useMutation({
    mutationFn: (input: Input) => act(api, input),
    onSuccess: () => doneMessage && toast.success(doneMessage),
    onError: (error) => toast.error(error.message),
    onSettled() {
      inFlight.current = undefined;
      return refresh();
    },
  });
  return {
    ...action,
    mutate(...call) {
      const [input] = call;
      // `isPending` lags, and an action of several requests isn't made safe by their idempotency keys alone.
      if (inFlight.current && isSame(inFlight.current.input, input)) return;
      inFlight.current = { input };
      action.mutate(...call);
    },
  };
}
