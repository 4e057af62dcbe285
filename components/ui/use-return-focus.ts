import { useState } from "react";

/** Radix returns focus only to its own trigger. Ours open by being rendered, so they remember what had the focus. */
export function useReturnFocus(): (event: Event) => void {
  const [opener] = useState(() => (typeof document === "undefined" ? null : document.activeElement));
  return (event) => {
    event.preventDefault();
    const menuButtonId = opener?.closest("[role=menu]")?.getAttribute("aria-labelledby");
    const target = menuButtonId ? document.getElementById(menuButtonId) : opener;
    if (target instanceof HTMLElement && document.activeElement === document.body) target.focus();
  };
}
