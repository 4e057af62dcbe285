import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./api-error";

function signInIfNeeded(error: Error): void {
  if (!(error instanceof ApiError) || error.status !== 401) return;
  const here = location.pathname + location.search;
  // A whole page load, so that nothing cached outlives the session.
  location.replace(here === "/" ? "/sign-in" : `/sign-in?next=${encodeURIComponent(here)}`);
}

export function createQueryClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({ onError: signInIfNeeded }),
    mutationCache: new MutationCache({ onError: signInIfNeeded }),
    defaultOptions: {
      // A server on this machine is reachable even when the browser believes that it is offline.
      queries: {
        networkMode: "always",
        retry: (failures, error) =>
          failures < 1 && !(error instanceof ApiError && error.status >= 400 && error.status < 500),
      },
      // A mutation's input or reply may hold a secret.
      mutations: { networkMode: "always", gcTime: 0 },
    },
  });
}
