const watchersBySignal = new WeakMap<AbortSignal, (() => void)[]>();

/**
 * Runs `watcher` when `signal` aborts, unless the function returned is called first. Hundreds of requests share one
 * signal, and adding and removing a listener of its own is slow, so they share one listener too.
 */
export function watchAbort(signal: AbortSignal, watcher: () => void): () => void {
  const watchers = watchersBySignal.get(signal) ?? listenTo(signal);
  watchers.push(watcher);
  return () => {
    const index = watchers.indexOf(watcher);
    if (index !== -1) watchers.splice(index, 1);
  };
}

function listenTo(signal: AbortSignal): (() => void)[] {
  const watchers: (() => void)[] = [];
  signal.addEventListener("abort", () => watchers.splice(0).forEach((watcher) => watcher()), { once: true });
  watchersBySignal.set(signal, watchers);
  return watchers;
}
