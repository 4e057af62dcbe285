const watchersBySignal = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * The callbacks to run when `signal` aborts. Hundreds of requests share one signal, and an EventTarget walks its whole
 * list to add or remove a listener, so they share one listener too.
 */
export function abortWatchers(signal: AbortSignal): Set<() => void> {
  const known = watchersBySignal.get(signal);
  if (known) return known;

  const watchers = new Set<() => void>();
  signal.addEventListener("abort", () => watchers.forEach((watcher) => watcher()), { once: true });
  watchersBySignal.set(signal, watchers);
  return watchers;
}
