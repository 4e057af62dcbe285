import { randomBytes } from "node:crypto";
import variant from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from "quickjs-emscripten-core";
import { EngineMemory, STACK_LIMIT_BYTES, type Snapshot } from "./engine-memory.ts";
import { GUEST_SCRIPT } from "./guest-script.ts";
import {
  MEMORY_LIMIT_MIB,
  PROGRESS,
  STAGES,
  TIME_LIMIT_MS,
  toMs,
  TOO_SLOW,
  type Call,
  type Failure,
  type Load,
  type Result,
  type Returned,
  type Stage,
} from "./sandbox-protocol.ts";

/** Each holds about 300 KB. Another costs only its compiling. */
const MAX_PROGRAMS = 64;
const HEAVY_MS = 20;
const READING_MS = 1000;
/** Several times what parsing or printing takes. */
const CHARACTERS_PER_MS = 1000;
const OUTPUT_ALLOWANCE = 1024 * 1024;
const OUTPUT_PER_INPUT = 4;
const MAX_MESSAGE_LENGTH = 500;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

interface Program {
  owner: string;
  source: string;
  snapshot: Snapshot;
  /** What starts a string that stands for a bigint, and the pattern of such a string in JSON. */
  marker: string;
  marked: RegExp;
}

/** The call has failed by its own doing. */
class Stop extends Error {
  readonly thrown: QuickJSHandle | undefined;

  constructor(message = "", thrown?: QuickJSHandle) {
    super(message);
    this.thrown = thrown;
  }
}

const usedMs = (): number => toMs(process.threadCpuUsage());

function markLargeIntegers(json: string, marker: string): string {
  if (!/\d{16}/.test(json)) return json;
  return json.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${marker}${token}"` : token,
  );
}

/**
 * One QuickJS, which starts every call from the snapshot of its compiled script. Restoring frees all that the last call
 * allocated, so no handle is disposed of.
 */
export class Engine {
  private readonly memory: EngineMemory;
  private readonly vm: QuickJSContext;
  private readonly progress: Float64Array;
  private readonly guest: Record<"load" | "read" | "run" | "print" | "describe", QuickJSHandle>;
  private readonly blank: Snapshot;
  /** The one that was last used comes last. */
  private readonly programs = new Map<string, Program>();
  private current: Program | undefined;
  private owner = "";
  private logs: string[] = [];
  private stage: Stage = "reading";
  private deadlineMs = Infinity;
  private checkedAtMs = 0;

  static async start(progress: Float64Array): Promise<Engine> {
    const memory = new EngineMemory();
    const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory: memory }));
    const vm = memory.findBreak(() => quickJs.newContext());
    return new Engine(memory, vm, progress);
  }

  private constructor(memory: EngineMemory, vm: QuickJSContext, progress: Float64Array) {
    this.memory = memory;
    this.vm = vm;
    this.progress = progress;
    vm.runtime.setMaxStackSize(STACK_LIMIT_BYTES);
    vm.runtime.setInterruptHandler(() => this.isOverdue());
    const log = vm.newFunction("log", (json) => void this.logs.push(JSON.parse(vm.getString(json)) as string));
    const random = vm.newFunction("random", () => vm.newNumber(Math.random()));
    const guest = this.invoke(
      vm.unwrapResult(vm.evalCode(GUEST_SCRIPT, "hookwright", { type: "global" })),
      log,
      random,
    );
    const part = (name: string): QuickJSHandle => vm.getProp(guest, name);
    this.guest = {
      load: part("load"),
      read: part("read"),
      run: part("run"),
      print: part("print"),
      describe: part("describe"),
    };
    this.blank = memory.snapshot();
  }

  /** Throws only for a fault of ours, after which the engine is of no more use. */
  call(owner: string, call: Call): { result: Result; load: Load } {
    const logs = (this.logs = []);
    if (owner !== this.owner) this.memory.wipe();
    this.owner = owner;
    const startMs = (this.checkedAtMs = usedMs());
    let result: Result;
    let hasOverrun = false;
    try {
      result = { returned: this.run(call), logs };
    } catch (error) {
      // Short of memory, the library fails in ways of its own.
      if (!(error instanceof Stop || this.memory.isExhausted) || error instanceof WebAssembly.RuntimeError) throw error;
      const limit = this.passedLimit();
      const failure = this.describe(error instanceof Stop ? error : new Stop());
      // For a loop, QuickJS gives the line on which its function begins.
      const line = limit === TOO_SLOW[this.stage] ? null : failure.line;
      result = { failure: { message: limit ?? failure.message, line }, logs };
      hasOverrun = limit !== null;
    }
    this.progress[PROGRESS.deadlineMs] = Infinity;
    return { result, load: hasOverrun ? "overrun" : this.checkedAtMs - startMs > HEAVY_MS ? "heavy" : "light" };
  }

  private run({ source, input, keepsLogs }: Call): Returned {
    const { vm, guest } = this;
    const inputLength = input?.length ?? 0;
    const bySizeMs = inputLength / CHARACTERS_PER_MS;
    this.begin("reading", READING_MS + bySizeMs);
    const { marker, marked } = this.restoreProgram(source);
    if (input === null) return { type: "undefined", members: new Map() };
    const json = markLargeIntegers(input, marker);
    this.invoke(guest.read, vm.newString(json), json === input ? vm.false : vm.true, keepsLogs ? vm.true : vm.false);

    this.begin("running", TIME_LIMIT_MS);
    this.invoke(guest.run);

    this.begin("printing", TIME_LIMIT_MS + bySizeMs);
    const printed = vm.getString(this.invoke(guest.print)).replace(marked, "$1");
    if (this.memory.isExhausted) throw new Stop();
    const maxLength = OUTPUT_ALLOWANCE + OUTPUT_PER_INPUT * inputLength;
    if (printed.length > maxLength) {
      throw new Stop(`The function returned ${printed.length} characters. For this event, the limit is ${maxLength}.`);
    }
    const [type = "", ...lines] = printed.split("\n");
    const members = new Map<string, string>();
    for (let at = 0; at < lines.length; at += 2)
      members.set(JSON.parse(lines[at] as string) as string, lines[at + 1] as string);
    return { type, members };
  }

  private restoreProgram(source: string): Program {
    const { owner, programs } = this;
    let program = this.current;
    if (program?.owner !== owner || program.source !== source) {
      const key = `${owner}\n${source}`;
      program = programs.get(key) ?? this.compile(source);
      programs.delete(key);
      programs.set(key, (this.current = program));
      if (programs.size > MAX_PROGRAMS) programs.delete(programs.keys().next().value as string);
    }
    this.memory.restore(program.snapshot);
    return program;
  }

  /** The script becomes a function's body, so that its top level runs anew for each call, on its own lines. */
  private compile(source: string): Program {
    const { vm, memory, owner } = this;
    memory.restore(this.blank);
    // By itself first: a stray brace could close the wrapper.
    this.check(vm.evalCode(source, "transform.js", { type: "global", compileOnly: true }));
    memory.restore(this.blank);
    const body = `${source.replace(/^#!/, "//")}\n;return typeof transform === "undefined" ? undefined : transform;`;
    const compiled = this.check(vm.evalCode(`(function () {${body}})`, "transform.js", { type: "global" }));
    const marker = `${randomBytes(9).toString("base64url")}:`;
    const marked = new RegExp(String.raw`(?<!\\)"${marker}(0|-?[1-9]\d*)"(?!:)`, "g");
    this.invoke(this.guest.load, compiled, vm.newString(marker), vm.newString(marked.source));
    return { owner, source, snapshot: memory.snapshot(), marker, marked };
  }

  private begin(stage: Stage, limitMs: number): void {
    this.stage = stage;
    this.progress[PROGRESS.deadlineMs] = this.deadlineMs = this.checkedAtMs + limitMs;
    this.progress[PROGRESS.stage] = STAGES.indexOf(stage);
  }

  /** By this thread's time on a processor, which a busy machine doesn't use up. */
  private isOverdue(): boolean {
    this.checkedAtMs = usedMs();
    return this.checkedAtMs > this.deadlineMs;
  }

  private passedLimit(): string | null {
    if (this.memory.isExhausted) return `The function used more than ${MEMORY_LIMIT_MIB} MiB of memory.`;
    return this.isOverdue() ? TOO_SLOW[this.stage] : null;
  }

  private check(result: ReturnType<QuickJSContext["evalCode"]>): QuickJSHandle {
    if (result.error || this.passedLimit()) throw new Stop("", result.error);
    return result.value;
  }

  private invoke(guestFunction: QuickJSHandle, ...values: QuickJSHandle[]): QuickJSHandle {
    return this.check(this.vm.callFunction(guestFunction, this.vm.undefined, values));
  }

  private describe({ message, thrown }: Stop): Failure {
    const { vm } = this;
    if (!thrown) return { message, line: null };
    // What was thrown may have getters.
    this.begin(this.stage, HEAVY_MS);
    const described = vm.callFunction(this.guest.describe, vm.undefined, thrown);
    const [text, stack = ""] = described.error ? [] : vm.getString(described.value).split("\n");
    const line = /transform\.js:(\d+)/.exec(stack)?.[1];
    const shown = text ? (JSON.parse(text) as string) : "The function threw something that can't be shown.";
    return {
      message: shown.slice(0, MAX_MESSAGE_LENGTH).replaceAll("\0", "\uFFFD").toWellFormed(),
      line: line ? Number(line) : null,
    };
  }
}
