import { z } from "zod";
import { ID_PREFIXES, parsePublicId, publicId, type IdKind } from "@/lib/foundation/ids/public-id";

/** A public id on the wire, the stored uuid in the code. */
export function idOf(kind: IdKind): z.ZodCodec<z.ZodString, z.ZodString> {
  return z.codec(z.string().meta({ examples: [`${ID_PREFIXES[kind]}01KDQ3V5B8M2W7X4T9RZC6HNFA`] }), z.string(), {
    encode: (id) => publicId(kind, id),
    decode(text, context) {
      const id = parsePublicId(kind, text);
      const message = `Expected an id: ${ID_PREFIXES[kind]} and 26 letters and digits.`;
      if (id === null) context.issues.push({ code: "custom", input: text, message });
      return id ?? z.NEVER;
    },
  });
}

/** A time in a reply. */
export const timestamp = z.codec(z.string().meta({ format: "date-time" }), z.date(), {
  encode: (date) => date.toISOString(),
  decode: (text) => new Date(text),
});

export function text(maxLength: number): z.ZodString {
  return z.string().trim().max(maxLength);
}

export function requiredText(maxLength: number): z.ZodString {
  return text(maxLength).min(1, "Can't be empty.");
}

/** The listed spelling of a word that was typed in any letter case. Anything else comes back as it was. */
export function respell(words: readonly string[], typed: unknown): unknown {
  if (typeof typed !== "string") return typed;
  const wanted = typed.trim().toLowerCase();
  return words.find((word) => word.toLowerCase() === wanted) ?? typed;
}

/** One of the words, in any letter case. */
export function choice<const Word extends string>(words: readonly Word[]): z.ZodType<Word, Word> {
  return z.preprocess((typed: Word) => respell(words, typed), z.enum(words));
}

export function wholeNumber(min: number, max: number): z.ZodNumber {
  const error = `Expected a whole number from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}.`;
  return z.int({ error, abort: true }).min(min, error).max(max, error);
}

/** Adapts a rule that answers with its complaint, or null, for `superRefine`. */
export function rule<Value>(
  problemOf: (value: Value) => string | null,
): (value: Value, context: z.RefinementCtx) => void {
  return (value, context) => {
    const message = problemOf(value);
    if (message !== null) context.addIssue({ code: "custom", message });
  };
}

/** A list in which a repeat counts once. */
export function withoutRepeats<Item>(items: Item[]): Item[] {
  return [...new Set(items)];
}

export const email = text(254)
  .toLowerCase()
  .regex(/^[^\s@<>(),;:"\\]+@[^\s@<>(),;:"\\]+$/, "Expected an e-mail address, such as ada@example.com.");

export const brand = requiredText(40).regex(/^[A-Za-z0-9-]*$/, "Use letters, digits and hyphens.");

export const profileName = requiredText(50)
  .toLowerCase()
  .regex(/^([a-z0-9][a-z0-9_.-]*)?$/, "Use letters, digits, -, _ and dots, starting with a letter or digit.");

export const apiVersion = requiredText(64);

export const revision = z.string().meta({ description: "Send it with an edit, so as to overwrite nothing unseen." });

export const seenRevision = requiredText(500).meta({
  description: "The `revision` as last read. If a field that this edit changes has changed since, it is refused: 409.",
});

/** A list whose length is checked before its items are, so that a huge one is refused at once. */
export function listOf<Item extends z.ZodType>(
  item: Item,
  min: number,
  max: number,
): z.ZodType<z.output<Item>[], z.input<Item>[]> {
  const cutJustTooLong = (value: z.input<Item>[]): unknown => (Array.isArray(value) ? value.slice(0, max + 1) : value);
  return z.preprocess(cutJustTooLong, z.array(item).min(min).max(max));
}

/** Valid JSON that passes through as the bytes it came in. */
export class RawJson {
  constructor(readonly bytes: Uint8Array) {}
}

export const rawJson = z
  .custom<RawJson>((value) => value instanceof RawJson, "Required. It can be any JSON value.")
  .meta({ description: "Any JSON value. Its bytes are kept exactly." });
