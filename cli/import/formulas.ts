// An apostrophe in front keeps a spreadsheet from running a text as a formula. A text that has apostrophes there
// already gets one more, which csv-stringify's own option doesn't do, so that reading gives back what was written.
const FORMULA = /^'*[-=+@\t\r－＝＋＠]/;

export function escapeFormula(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeFormula(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
