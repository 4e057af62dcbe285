import { useSyncExternalStore } from "react";

// The ids of webhooks that this browser paused to replace a secret. They outlive the page, so that closing it
// halfway can't leave webhooks paused with nobody told.
const KEY = "hookwright.paused-for-secret";

function read(): string {
  return localStorage.getItem(KEY) ?? "";
}

export function recordPause(webhookId: string, isPaused: boolean): void {
  const others = read()
    .split(" ")
    .filter((id) => id && id !== webhookId);
  localStorage.setItem(KEY, (isPaused ? [...others, webhookId] : others).join(" "));
  // The browser tells only the other tabs.
  dispatchEvent(new StorageEvent("storage", { key: KEY }));
}

function subscribe(listener: () => void): () => void {
  addEventListener("storage", listener);
  return () => removeEventListener("storage", listener);
}

export function useRecordedPauses(): Set<string> {
  return new Set(useSyncExternalStore(subscribe, read, () => "").split(" "));
}
