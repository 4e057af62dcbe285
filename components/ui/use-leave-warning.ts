import { useEffect } from "react";

/** The Navigation API, as far as it is used here. TypeScript's DOM library lacks it. */
type Navigation = EventTarget & { traverseTo(key: string): void };
type EntryChange = Event & { navigationType: string | null; from: { key: string } };

/** The messages of the warnings that are on. The newest is asked. */
const messages: string[] = [];

/** Asks, if a warning is on. For code that leaves through the router. */
export function choosesToStay(): boolean {
  return messages.length > 0 && !confirm(messages.at(-1));
}

function leavesPage(click: MouseEvent): boolean {
  const link = click.target instanceof Element && click.target.closest("a");
  if (!link || link.target || link.hasAttribute("download")) return false;
  if (click.metaKey || click.ctrlKey || click.shiftKey || click.altKey) return false;
  // For another site, the browser asks.
  return link.origin === location.origin && link.pathname !== location.pathname;
}

/** Call it before the router starts: Chromium runs `popstate` listeners in the order of adding, capturing or not. */
export function watchForLeaving(): void {
  addEventListener("beforeunload", (event) => {
    if (messages.length > 0) event.preventDefault();
  });
  const onClick = (click: MouseEvent): void => {
    if (!leavesPage(click) || !choosesToStay()) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("click", onClick, { capture: true });

  // A page may cancel only the first Back in a row. So the move is undone instead, and the router hears of neither.
  const { navigation } = window as { navigation?: Navigation };
  let ownEntry: string | undefined;
  let hidesMove = false;
  navigation?.addEventListener("currententrychange", (event) => {
    const { navigationType, from } = event as EntryChange;
    if (navigationType !== "traverse") return;
    const isReturn = ownEntry !== undefined;
    ownEntry = !isReturn && choosesToStay() ? from.key : undefined;
    hidesMove = isReturn || ownEntry !== undefined;
    if (ownEntry) navigation.traverseTo(ownEntry);
  });
  addEventListener("popstate", (event) => {
    if (hidesMove) event.stopImmediatePropagation();
    hidesMove = false;
  });
}

/** Asks before a link, Back, Forward, a reload or closing takes the page away. The router's own moves pass. */
export function useLeaveWarning(isOn: boolean, message = "Leave this page? What you typed is not saved."): void {
  useEffect(() => {
    if (!isOn) return;
    messages.push(message);
    return () => void messages.splice(messages.lastIndexOf(message), 1);
  }, [isOn, message]);
}
