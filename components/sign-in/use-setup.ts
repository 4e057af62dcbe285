import { useQuery } from "@tanstack/react-query";
import { accountApi, dataOf } from "@/components/api/client";

/** Whether the first user has yet to be made, whether e-mail is set up, and the ways in. Undefined until that is known. */
export function useSetup(): Record<"needed" | "canMail" | "passwords" | "sso", boolean> | undefined {
  return useQuery({ queryKey: ["setup"], queryFn: () => dataOf(accountApi.GET("/setup")), staleTime: Infinity }).data;
}
