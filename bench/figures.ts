export interface Figure {
  measure: string;
  value: number;
  baseline?: number;
  unit: string;
  /** Bounds on value ÷ baseline. */
  atLeast?: number;
  atMost?: number;
  /** A bound on the value itself. */
  under?: number;
  /** Lines that help to explain it. */
  notes?: string[];
}

/** Microseconds on a clock that every process of this machine shares. */
export function microseconds(): number {
  return Number(process.hrtime.bigint() / 1000n);
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

export function median(values: number[]): number {
  return percentile(values, 50);
}

export function holds({ value, baseline = 1, atLeast = 0, atMost = Infinity, under = Infinity }: Figure): boolean {
  return value / baseline >= atLeast && value / baseline <= atMost && value < under;
}

export function describeFigure(figure: Figure): string {
  const { measure, value, baseline, unit, atLeast, atMost, under, notes = [] } = figure;
  const shown = (amount: number): string => `${amount.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
  const ratio = baseline === undefined ? "" : ` ÷ ${shown(baseline).padStart(10)} = ${(value / baseline).toFixed(2)}`;
  const bounds = [atLeast && `at least ${atLeast}`, atMost && `at most ${atMost}`, under && `under ${shown(under)}`];
  const row = `${measure.padEnd(56)} ${shown(value).padStart(10)}${ratio} (${bounds.filter(Boolean).join(", ")})`;
  return [`${holds(figure) ? "ok  " : "MISS"} ${row}`, ...notes].join("\n       ");
}

export function progress(message: string): void {
  console.log(`     ${message}…`);
}
