import {
  headerNameInput,
  headerValueInput,
  MAX_HEADERS,
  type FixedHeaders,
} from "@/lib/configuration/webhooks/fixed-headers";
import type { Returned } from "@/lib/foundation/sandbox/sandbox-protocol";
import { locationOf, type Credential } from "@/lib/wire/credentials";
import { isObject, parseExactly } from "@/lib/wire/exact-json";
import { headerName, type Profile } from "@/lib/wire/profiles/profile";

export interface Output {
  body: Buffer;
  contentType: string;
  headers: FixedHeaders;
}

/** All else that writes a request's headers. */
export interface HeaderWriters {
  profile: Profile;
  brand: string;
  headers: FixedHeaders;
  credentials: Credential[];
}

export class OutputError extends Error {}

const MEMBERS = ["body", "headers", "contentType"];
const MEDIA_TYPE = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+ *(;[ -~]{0,200})?$/;
const JSON_TYPE = /^[^;]*[/+]json *(;|$)/i;
const HINT = "Return { body, headers }, or null to skip the event.";
const RETURNED: Record<string, string> = {
  undefined: "nothing",
  array: "an array",
  promise: "a promise, and can't be async",
};

/** As JSON, since an error's text is stored and a name may hold anything. */
const quoted = (name: string): string => JSON.stringify(name.slice(0, 60));

function writerOf(name: string, { profile, brand, headers, credentials }: HeaderWriters): string | undefined {
  const isSame = (other: string): boolean => other.toLowerCase() === name.toLowerCase();
  if (profile.headers.some((header) => isSame(headerName(header, brand)))) return `the ${profile.name} profile`;
  if (Object.keys(headers).some(isSame)) return "a fixed header";
  const locations = credentials.map(locationOf);
  return locations.some((location) => location?.in === "HEADER" && isSame(location.name))
    ? "an auth config"
    : undefined;
}

function readHeaders(given: [name: string, value: unknown][], writers: HeaderWriters): FixedHeaders {
  if (given.length > MAX_HEADERS) throw new OutputError(`At most ${MAX_HEADERS} headers can be returned.`);
  const headers: FixedHeaders = {};
  for (const [givenName, givenValue] of given) {
    const refuse = (problem = ""): OutputError =>
      new OutputError(`The header ${quoted(givenName)} can't be sent. ${problem}`);
    if (typeof givenValue === "object") throw refuse("Its value must be text, a number or a boolean.");
    const name = headerNameInput.safeParse(givenName);
    const value = headerValueInput.safeParse(`${givenValue as string}`);
    if (!name.success || !value.success) throw refuse((name.error ?? value.error)?.issues[0]?.message);
    const writer = writerOf(name.data, writers);
    if (writer) throw refuse(`It is written by ${writer}.`);
    if (Object.keys(headers).some((other) => other.toLowerCase() === name.data.toLowerCase()))
      throw refuse("It is returned twice.");
    headers[name.data] = value.data;
  }
  return headers;
}

function readBody(json: string, contentTypes: unknown[]): Omit<Output, "headers"> {
  if (contentTypes.length === 0) return { body: Buffer.from(json), contentType: "application/json" };
  const [given] = contentTypes;
  const contentType = typeof given === "string" ? given.trim() : "";
  if (contentTypes.length > 1 || !MEDIA_TYPE.test(contentType)) {
    throw new OutputError("Give one content type, such as text/plain.");
  }
  if (json.startsWith('"')) return { body: Buffer.from(JSON.parse(json) as string), contentType };
  if (!JSON_TYPE.test(contentType))
    throw new OutputError(`With the content type ${quoted(contentType)}, body must be text.`);
  return { body: Buffer.from(json), contentType };
}

/** What a function returned, as part of a request; null if it skips the event. */
export function readOutput({ type, members }: Returned, writers: HeaderWriters): Output | null {
  if (type === "null") return null;
  if (type !== "object") throw new OutputError(`The function returned ${RETURNED[type] ?? `a ${type}`}. ${HINT}`);
  const body = members.get("body");
  if (body === undefined) throw new OutputError(`The function returned no body. ${HINT}`);
  const unknown = [...members.keys()].find((name) => !MEMBERS.includes(name));
  if (unknown !== undefined) throw new OutputError(`A transformation can't set ${quoted(unknown)}. ${HINT}`);

  const headers = parseExactly(members.get("headers") ?? "null") ?? {};
  if (!isObject(headers)) throw new OutputError("headers must be an object of names and values.");
  const given = Object.entries(headers);
  const isContentType = ([name]: [string, unknown]): boolean => name.trim().toLowerCase() === "content-type";
  const contentTypes = [
    JSON.parse(members.get("contentType") ?? "null") as unknown,
    ...given.filter(isContentType).map(([, value]) => value),
  ];
  return {
    ...readBody(
      body,
      contentTypes.filter((each) => each !== null),
    ),
    headers: readHeaders(
      given.filter((header) => !isContentType(header)),
      writers,
    ),
  };
}
