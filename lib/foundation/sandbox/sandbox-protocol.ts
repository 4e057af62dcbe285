// What passes between a process and its sandbox threads.

export const TIME_LIMIT_MS = 100;
export const MEMORY_LIMIT_MIB = 64;

export interface Call {
  /** A script that declares the function `transform`. */
  source: string;
  /** Its argument, as JSON. With null, the script is only compiled. */
  input: string | null;
  keepsLogs?: boolean;
}

export interface Returned {
  /** As `typeof` has it, or "null", "array" or "promise". */
  type: string;
  /** An object's, each as JSON. */
  members: Map<string, string>;
}

export interface Failure {
  message: string;
  line: number | null;
}

export type Result = ({ returned: Returned } | { failure: Failure }) & { logs: string[] };

/** Only running has the time limit. The other two are our work, and get time by the size of the input. */
export const STAGES = ["reading", "running", "printing"] as const;
export type Stage = (typeof STAGES)[number];

export const TOO_SLOW: Record<Stage, string> = {
  reading: "The function or the event is too complex to be read.",
  running: `The function ran for more than ${TIME_LIMIT_MS} ms.`,
  printing: "What the function returned took too long to turn into JSON.",
};

/** The places in the shared array by which a thread shows what it is doing. The deadline is on its processor clock. */
export const PROGRESS = { turn: 0, call: 1, stage: 2, deadlineMs: 3 } as const;

/** One owner's share of a batch. */
export interface Turn {
  owner: string;
  calls: Call[];
}

/** What a call used: little, enough to hold up others, or more than it may. */
export const LOADS = ["light", "heavy", "overrun"] as const;
export type Load = (typeof LOADS)[number];

/** The results of as many of its calls as the turn had time for, and the load of the last. */
export interface TurnResult {
  results: Result[];
  load: Load;
}

export function toMs({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000;
}

export function describeFailure({ message, line }: Failure): string {
  return line === null ? message : `${message} (line ${line})`;
}
