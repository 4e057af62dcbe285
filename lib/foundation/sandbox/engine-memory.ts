// QuickJS keeps all of its state in one WebAssembly memory, so putting back a copy of that undoes whatever a call did. It
// takes a fiftieth of the time of a new runtime. Emscripten lays out the static data, then a stack of 5 MiB that grows
// down, then the heap, which ends at the "break".
import { MEMORY_LIMIT_MIB } from "./sandbox-protocol.ts";

const PAGE_BYTES = 64 * 1024;
const STATIC_BYTES = 96 * 1024;
/** The heap starts after this, by the size of the static data. */
const STACK_BYTES = 5 * 1024 * 1024;
/** How much of the stack a call may use. */
export const STACK_LIMIT_BYTES = 512 * 1024;
const PAGES = Math.ceil((STATIC_BYTES + STACK_BYTES + MEMORY_LIMIT_MIB * 1024 * 1024) / PAGE_BYTES);

export interface Snapshot {
  statics: Uint8Array;
  heap: Uint8Array;
}

/** It has its full size from the start, which costs nothing until a page is used. QuickJS's own limit doesn't hold. */
export class EngineMemory extends WebAssembly.Memory {
  /** Set once an allocation has failed, even if the function caught that. */
  isExhausted = false;
  private readonly bytes = new Uint8Array(this.buffer);
  private readonly statics = new Uint32Array(this.buffer, 0, STATIC_BYTES / 4);
  private breakIndex = 0;
  private usedUpTo = 0;

  constructor() {
    super({ initial: PAGES, maximum: PAGES });
  }

  override grow(pages: number): number {
    this.isExhausted = true;
    return super.grow(pages);
  }

  /** The break isn't exported. It is the static variable that `allocate` raises from a page just above the stack to a later one. */
  findBreak<T>(allocate: () => T): T {
    const before = this.statics.slice();
    const allocated = allocate();
    const isPageOfHeap = (address: number): boolean => address % 4096 === 0 && address > STACK_BYTES;
    this.breakIndex = before.findIndex((first, index) => {
      const now = this.statics[index] as number;
      return isPageOfHeap(first) && first <= STACK_BYTES + STATIC_BYTES && isPageOfHeap(now) && now > first;
    });
    if (this.breakIndex < 0) throw new Error("This build of QuickJS lays out its memory in another way.");
    return allocated;
  }

  private get heapEnd(): number {
    return this.statics[this.breakIndex] as number;
  }

  /** Only between calls, when the stack is empty. */
  snapshot(): Snapshot {
    return { statics: this.bytes.slice(0, STATIC_BYTES), heap: this.bytes.slice(STACK_BYTES, this.heapEnd) };
  }

  restore({ statics, heap }: Snapshot): void {
    this.usedUpTo = Math.max(this.usedUpTo, this.heapEnd);
    this.bytes.set(statics);
    this.bytes.set(heap, STACK_BYTES);
    this.isExhausted = false;
  }

  /** Clears what `restore` leaves lying in free memory, so that not even a flaw in QuickJS could show it. */
  wipe(): void {
    this.bytes.fill(0, STACK_BYTES - STACK_LIMIT_BYTES, Math.max(this.usedUpTo, this.heapEnd));
    this.usedUpTo = 0;
  }
}
