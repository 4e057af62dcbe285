import { useEffect, useEffectEvent } from "react";

/** Ctrl-K or Cmd-K, and `/` where it wouldn't be typed. Never over a dialog, which may be showing a secret once. */
export function useSearchShortcut(open: () => void): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const typing = event.target instanceof Element && event.target.closest("input, textarea, select") !== null;
    const pressed = event.ctrlKey || event.metaKey ? event.key.toLowerCase() === "k" : event.key === "/" && !typing;
    if (!pressed || document.querySelector("[role=dialog]")) return;
    event.preventDefault();
    open();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
