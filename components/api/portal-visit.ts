import { isPortalAddress } from "@/lib/accounts/portal/portal-routes";
import type { Theme } from "@/components/shell/theme";

/** What opening a link gave this tab or frame. */
export interface PortalVisit {
  /** Null once it has ended. `endsAt` is by this browser's clock. */
  session: { token: string; endsAt: number } | null;
  returnUrl: string | null;
  theme: Theme;
}

/** A document is the portal or the console for as long as it lives, and uses only that one's credential. */
export const IS_PORTAL = typeof window !== "undefined" && isPortalAddress(location.pathname);

const KEY = "portalVisit";
const listeners = new Set<() => void>();
let visit: PortalVisit | null = null;

export function isFramed(): boolean {
  return window.parent !== window;
}

export function currentVisit(): PortalVisit | null {
  return visit;
}

export function watchVisit(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function keepVisit(next: PortalVisit): void {
  visit = next;
  history.replaceState(history.state, "");
  inOwnTab(() => sessionStorage.setItem(KEY, JSON.stringify(next)));
  for (const listener of listeners) listener();
}

export function endVisit(): void {
  if (visit?.session) keepVisit({ ...visit, session: null });
}

/** A browser may refuse its storage, and does refuse an opener of another origin. */
function inOwnTab<Result>(act: () => Result): Result | null {
  try {
    return isFramed() ? null : act();
  } catch {
    return null;
  }
}

function visitIn({ state }: History): PortalVisit | null {
  return (state as Record<string, PortalVisit | null> | null)?.[KEY] ?? null;
}

/** A tab that the browser opened by itself would have no way to this one's visit. */
function openTabWithVisit(click: MouseEvent): void {
  const link = click.target instanceof Element && click.target.closest("a");
  const wantsTab = click.button === 1 || (click.button === 0 && (click.ctrlKey || click.metaKey || click.shiftKey));
  if (!link || !wantsTab || link.origin !== location.origin) return;
  click.preventDefault();
  window.open(link.href);
}

/**
 * Call it before the router starts. The visit travels in every history entry, the one store that is a frame's own and
 * outlives a reload: frames of one page share `sessionStorage`, which may also throw where third-party cookies are
 * blocked. A tab of its own keeps a copy there, for an address that is typed.
 */
export function resumeVisit(): void {
  for (const method of ["pushState", "replaceState"] as const) {
    const write = history[method].bind(history);
    history[method] = (state: object | null, ...rest) => write({ ...state, [KEY]: visit }, ...rest);
  }
  addEventListener("click", openTabWithVisit);
  addEventListener("auxclick", openTabWithVisit);
  const opener = window.opener as Window | null;
  visit =
    visitIn(history) ??
    inOwnTab(() => JSON.parse(sessionStorage.getItem(KEY) ?? "null") as PortalVisit | null) ??
    inOwnTab(() => opener && visitIn(opener.history));

  // Back loads a frame's old address without asking the vendor, for whom somebody else may be signed in by now.
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (isFramed() && navigation?.type === "back_forward") endVisit();
}
