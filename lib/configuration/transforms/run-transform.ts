import { callInSandbox } from "@/lib/foundation/sandbox/sandbox";
import type { Failure } from "@/lib/foundation/sandbox/sandbox-protocol";
import type { WireEvent } from "@/lib/wire/body";
import { OutputError, readOutput, type HeaderWriters, type Output } from "./read-output";

interface Run {
  tenantId: string;
  source: string;
  event: WireEvent;
  writers: HeaderWriters;
  keepsLogs?: boolean;
  signal?: AbortSignal;
}

/** An output of null skips the event. */
export type TransformResult = ({ output: Output | null } | { failure: Failure }) & { logs: string[] };

/** The function's argument. */
export function eventAsJson({ id, type, occurredAt, data }: WireEvent): string {
  return `${JSON.stringify({ id, type, timestamp: occurredAt }).slice(0, -1)},"data":${data.toString()}}`;
}

export async function runTransform({
  tenantId,
  source,
  event,
  writers,
  keepsLogs,
  signal,
}: Run): Promise<TransformResult> {
  const result = await callInSandbox(tenantId, { source, input: eventAsJson(event), keepsLogs }, signal);
  if ("failure" in result) return result;
  const { returned, logs } = result;
  try {
    return { output: readOutput(returned, writers), logs };
  } catch (error) {
    if (!(error instanceof OutputError)) throw error;
    return { failure: { message: error.message, line: null }, logs };
  }
}
