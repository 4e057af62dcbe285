import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { ApiError } from "./api-error";
import { IS_PORTAL } from "./portal-visit";

/** Opens a page that leads back here. */
function detour(page: string): void {
  const here = location.pathname + location.search;
  // A whole page load, so that nothing cached outlives the session.
  location.replace(here === "/" ? page : `${page}?next=${encodeURIComponent(here)}`);
}

export function createQueryClient(): QueryClient {
  function onError(error: Error): void {
    if (!(error instanceof ApiError)) return;
    if (error.status === 401 && !IS_PORTAL) detour("/sign-in");
    if (error.code === "second_factor_required") return detour("/second-factor");
    // The screen offered more than the role allows, so the role has changed.
    if (error.status === 403)
      void client.invalidateQueries({ queryKey: ["me"], exact: true }, { cancelRefetch: false });
  }
  const client = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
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
  return client;
}
