import { z } from "zod";

// A space before the offset is a plus sign that wasn't encoded in a query.
const ISO =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(Z|UTC|GMT|[-+ ]\d\d(?::?\d\d)?)?)?$/i;
const MAIL_DATE = /^(?:[a-z]{3}, )?(\d\d?) ([a-z]{3}) (\d{4}) (\d\d:\d\d(?::\d\d)?) (GMT|UTC|[-+]\d{4})$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

const EXPECTED = "Expected a time such as 2026-09-01T14:30:00Z, with the year first.";
const NO_ZONE = "Has no time zone, so it could be any of many times. End it with Z or an offset such as +02:00.";

function mailDateAsIso(text: string): string {
  const [, day = "", month = "", year, time, zone] = MAIL_DATE.exec(text) ?? [];
  if (!year) return text;
  const monthNumber = String(MONTHS.indexOf(month.toLowerCase()) + 1);
  return `${year}-${monthNumber.padStart(2, "0")}-${day.padStart(2, "0")}T${time}${zone}`;
}

function offsetOf(zone: string): string {
  const digits = zone.replace(/\D/g, "");
  return digits === "" ? "Z" : `${zone.startsWith("-") ? "-" : "+"}${digits.slice(0, 2)}:${digits.slice(2) || "00"}`;
}

/** The time, or what is wrong with the text. A date alone is its midnight in UTC. */
function readInstant(text: string): Date | string {
  const [, year, month, day, time, seconds = "00", fraction = "", zone] = ISO.exec(mailDateAsIso(text.trim())) ?? [];
  if (!year) return EXPECTED;
  if (time && !zone) return NO_ZONE;
  const date = `${year}-${month}-${day}`;
  const instant = new Date(
    `${date}T${time ?? "00:00"}:${seconds}.${fraction.padEnd(3, "0").slice(0, 3)}${offsetOf(zone ?? "Z")}`,
  );
  // Date would take the 30th of February for a day in March.
  if (!z.regexes.date.test(date) || Number.isNaN(instant.getTime())) return "No such date or time exists.";
  return instant.getTime() >= 0 && instant.getUTCFullYear() <= 9999 ? instant : "Expected a year from 1970 to 9999.";
}

/** A time in a request. */
export const instant = z
  .string({ error: EXPECTED })
  .meta({ format: "date-time" })
  .transform((text, context) => {
    const result = readInstant(text);
    if (result instanceof Date) return result;
    context.addIssue({ code: "custom", message: result });
    return z.NEVER;
  });
