// Apart from OpenTelemetry's own reader, so that the web process never loads it.
const TRACE_PARENT = /^(?!ff)([\da-f]{2})-(?!0{32})([\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2})(-.*)?$/;

/** A W3C `traceparent` as version 00. A later version may have more fields, and a malformed one counts as none. */
export function readTraceParent(header: string | string[] | undefined): string | undefined {
  const [, version, fields, more] = TRACE_PARENT.exec(String(header)) ?? [];
  return !fields || (version === "00" && more) ? undefined : `00-${fields}`;
}
