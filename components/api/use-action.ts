import { useMutation, type UseMutationResult } from "@tanstack/react-query";
import { toast } from "sonner";
import { useTenant } from "@/components/shell/tenant-context";
import type { Api } from "./client";
import { useRefresh } from "./use-tenant-query";

/** A change made by one click. Its outcome is a toast, and it is pending until the screen shows the result. */
export function useAction<Data, Input = void>(
  act: (api: Api, input: Input) => Promise<Data>,
  doneMessage?: string,
): UseMutationResult<Data, Error, Input> {
  const { api } = useTenant();
  const refresh = useRefresh();
  return useMutation({
    mutationFn: (input: Input) => act(api, input),
    onSuccess: () => doneMessage && toast.success(doneMessage),
    onError: (error) => toast.error(error.message),
    onSettled: refresh,
  });
}
