// Where a profile's requests would differ from a captured one, apart from the signature.
import { headerName, unquotedName, type Profile } from "../profiles/profile";
import { parseTemplate, patternOf } from "../profiles/template";

const MAX_NAMED = 8;
/** Clients, proxies and tracers add these. */
const OF_THE_TRANSPORT =
  /^(host|accept.*|connection|content-length|transfer-encoding|expect|via|forwarded|cf-.*|cdn-loop|trace(parent|state)|x-(forwarded-.*|real-ip|amzn-trace-id))$/;

export function cutShort(text: string, length = 200): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

function listed(names: string[]): string {
  return cutShort(names.slice(0, MAX_NAMED).join(", ")) + (names.length > MAX_NAMED ? " and more" : "");
}

function fits(template: string, text: string): boolean {
  const parsed = parseTemplate(template);
  const isBare = parsed.names.length === 1 && parsed.texts.join("") === "";
  return isBare || new RegExp(`^${patternOf(parsed)}$`, "s").test(text);
}

export function headerDifferences(profile: Profile, brand: string, headers: Record<string, string>): string[] {
  const ours = profile.headers.map((header) => ({ ...header, name: headerName(header, brand) }));
  const theirs = (name: string): string | undefined => headers[name.toLowerCase()];
  const isOurs = (name: string): boolean => ours.some((header) => header.name.toLowerCase() === name);
  const unsent = Object.keys(headers).filter((name) => !isOurs(name) && !OF_THE_TRANSPORT.test(name));
  const added = ours.filter(({ name }) => !theirs(name) && !/^(content-type|user-agent)$/i.test(name));
  const changed = ours.filter(
    ({ name, value }) =>
      value.names.every((each) => each === "brand") &&
      theirs(name) &&
      theirs(name)?.toLowerCase() !== value.texts.join(brand).toLowerCase(),
  );
  return [
    ...(unsent.length > 0 ? [`The profile doesn't send ${listed(unsent)}. Add any that receivers read.`] : []),
    ...(added.length > 0 ? [`The capture doesn't have ${listed(added.map(({ name }) => name))}.`] : []),
    ...changed.map(
      ({ name, value }) =>
        `${name} is "${cutShort(theirs(name) ?? "")}" in the capture, and would be "${value.texts.join(brand)}".`,
    ),
  ];
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function shapeDifferences(template: unknown, value: unknown, path: string[]): string[] {
  const place = path.length > 0 ? `The body's ${path.join(".")}` : "The body";
  const differs = [`${place} is ${cutShort(JSON.stringify(value))}, and the envelope has ${JSON.stringify(template)}.`];
  if (typeof template === "string") {
    const unquoted = unquotedName(JSON.stringify(template));
    if (unquoted) return unquoted.toLowerCase() === "data" || typeof value === "number" ? [] : differs;
    return typeof value === "string" && fits(template, value) ? [] : differs;
  }
  if (!isObject(template) || !isObject(value)) return template === value ? [] : differs;

  const [ours, theirs] = [Object.keys(template), Object.keys(value)];
  const shared = ours.filter((name) => Object.hasOwn(value, name));
  const lacking = ours.filter((name) => !shared.includes(name));
  const extra = theirs.filter((name) => !Object.hasOwn(template, name));
  const inTheirOrder = theirs.filter((name) => Object.hasOwn(template, name));
  return [
    ...(lacking.length > 0 ? [`${place} lacks the envelope's ${listed(lacking)}.`] : []),
    ...(extra.length > 0 ? [`${place} has ${listed(extra)}, which the envelope doesn't.`] : []),
    ...(shared.join() === inTheirOrder.join() ? [] : [`${place} has another order: ${listed(inTheirOrder)}.`]),
    ...shared.flatMap((name) => shapeDifferences(template[name], value[name], [...path, name])),
  ];
}

export function bodyDifferences({ envelope }: Profile, body: Buffer): string[] {
  try {
    const payload: unknown = JSON.parse(body.toString());
    return envelope ? shapeDifferences(JSON.parse(envelope.json), payload, []) : [];
  } catch {
    return ["The capture's body isn't JSON, and a profile's always is."];
  }
}
