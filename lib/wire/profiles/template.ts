import { isPlaceholder, PLACEHOLDERS } from "./placeholders";

/** Text with `{names}` in it. There is one more of `texts` than of `names`. */
export interface Template {
  texts: string[];
  names: string[];
}

// Other braces, such as JSON's, are text.
const NAME_IN_BRACES = /\{ *([a-z_][\w.:-]*) *\}/i;
const SPELLINGS = new Map(Object.keys(PLACEHOLDERS).map((name) => [name.toLowerCase(), name]));

export function parseTemplate(text: string): Template {
  const parts = text.split(NAME_IN_BRACES);
  const names = parts.filter((_, index) => index % 2 === 1).map((name) => name.toLowerCase());
  return {
    texts: parts.filter((_, index) => index % 2 === 0),
    names: names.map((name) => SPELLINGS.get(name) ?? name),
  };
}

/** In one pass, so a value that looks like a placeholder stays text. */
export function fill({ texts, names }: Template, valueOf: (name: string) => string): string {
  let filled = texts[0] as string;
  for (let index = 0; index < names.length; index++) filled += valueOf(names[index] as string) + texts[index + 1];
  return filled;
}

export function textOf(template: Template): string {
  return fill(template, (name) => `{${name}}`);
}

/** The texts before and after the first `{name}`. Without one, all is before. */
export function splitAt({ texts, names }: Template, name: string): [before: Template, after?: Template] {
  const at = names.indexOf(name);
  if (at < 0) return [{ texts, names }];
  return [
    { texts: texts.slice(0, at + 1), names: names.slice(0, at) },
    { texts: texts.slice(at + 1), names: names.slice(at + 1) },
  ];
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** A pattern with a group for each name. `other` is that of a name which is no placeholder. */
export function patternOf({ texts, names }: Template, other = ".+"): string {
  const groups = names.map((name) => `(${isPlaceholder(name) ? PLACEHOLDERS[name].pattern : other})`);
  return texts.map((text, index) => escapePattern(text) + (groups[index] ?? "")).join("");
}

export type Values = Record<string, string | undefined>;

export function valuesIn({ names }: Template, match: RegExpMatchArray | null): Values {
  return match ? Object.fromEntries(names.map((name, index) => [name, match[index + 1]])) : {};
}

/** The reverse of `fill`. Nothing, if the text doesn't fit. */
export function readTemplate(template: Template, text: string): Values {
  const isBare = template.names.length === 1 && template.texts.join("") === "";
  return valuesIn(template, new RegExp(isBare ? "^(.*)$" : `^${patternOf(template)}$`, "s").exec(text));
}
