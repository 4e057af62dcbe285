import { SAMPLE_EVENT } from "./sample-event";

/** A shell command that publishes an event, aimed at the address that this browser is using. */
export function publishCommand(key: string): string {
  return [
    `curl ${location.origin}/api/v1/events`,
    `-H "Authorization: Bearer ${key}"`,
    `-H "Content-Type: application/json"`,
    `-d '${JSON.stringify(SAMPLE_EVENT)}'`,
  ].join(" \\\n  ");
}
