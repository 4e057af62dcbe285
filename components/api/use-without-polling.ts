import { focusManager, useQueryClient } from "@tanstack/react-query";

/** Runs a change during which the API refuses this session, so that no live query takes that for being signed out. */
export function useWithoutPolling(): (change: () => Promise<void>) => Promise<void> {
  const client = useQueryClient();
  return async (change) => {
    // Queries poll only while the window has the focus.
    focusManager.setFocused(false);
    try {
      await client.cancelQueries();
      await change();
    } finally {
      focusManager.setFocused(undefined);
    }
  };
}
