import { useQuery } from "@tanstack/react-query";
import { accountApi, dataOf } from "@/components/api/client";

/** Whether the first user has yet to be made, and whether e-mail is set up. Undefined until that is known. */
export function useSetup(): { needed: boolean; canMail: boolean } | undefined {
  return useQuery({ queryKey: ["setup"], queryFn: () => dataOf(accountApi.GET("/setup")), staleTime: Infinity }).data;
}
