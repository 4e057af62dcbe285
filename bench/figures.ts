export interface Figure {
  measure: string;
  value: number;
  baseline: number;
  unit: string;
  /** Bounds on value ÷ baseline. */
  atLeast?: number;
  atMost?: number;
  /** A bound on the value itself. */
  under?: number;
}

/** Microseconds on a clock that every process of this machine shares. */
export function microseconds(): number {
  return Number(process.hrtime.bigint() / 1000n);
}

export function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? NaN;
}

export function holds({ value, baseline, atLeast = 0, atMost = Infinity, under = Infinity }: Figure): boolean {
  return value / baseline >= atLeast && value / baseline <= atMost && value < under;
}

export function describeFigure(figure: Figure): string {
  const { measure, value, baseline, unit, atLeast, atMost } = figure;
  const shown = (amount: number): string => `${amount.toLocaleString("en", { maximumSignificantDigits: 3 })} ${unit}`;
  const bound = atLeast === undefined ? `at most ${atMost}` : `at least ${atLeast}`;
  const ratio = `${(value / baseline).toFixed(2)} (${bound})`;
  return `${holds(figure) ? "ok  " : "MISS"} ${measure.padEnd(52)} ${shown(value).padStart(10)} ÷ ${shown(baseline).padStart(10)} = ${ratio}`;
}

export function progress(message: string): void {
  console.log(`     ${message}…`);
}
