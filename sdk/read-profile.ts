import { builtInProfile } from "@/lib/wire/profiles/built-in";
import {
  ALGORITHMS,
  compileProfile,
  KEY_ENCODINGS,
  SIGNATURE_ENCODINGS,
  type Profile,
  type ProfileDefinition,
  type SignatureDefinition,
} from "@/lib/wire/profiles/profile";
import { profileProblems } from "@/lib/wire/profiles/profile-problems";

/** Its words are any text, since that is how the compiler reads them in a JSON file or a plain constant. */
interface OwnSignature {
  name?: string;
  algorithm: string;
  content: string;
  encoding: string;
  key: string;
  format?: string;
  separator?: string;
}

/** A profile of your own, as it was written or as the API gives it. Its rules for delivery don't matter here. */
export interface OwnProfile {
  name?: string;
  body: unknown;
  headers?: Record<string, string>;
  signature?: OwnSignature | readonly OwnSignature[] | null;
  secret?: object | null;
}

function noProfile(field: string, problem: string): TypeError {
  return new TypeError(`That is no profile. ${field}: ${problem}`);
}

function readSignature(given: OwnSignature): SignatureDefinition {
  function choice<Word extends string>(field: keyof OwnSignature, words: readonly Word[]): Word {
    const word = words.find((each) => each === given[field]?.trim().toLowerCase());
    if (!word) throw noProfile(`signature.${field}`, `Expected one of ${words.join(", ")}.`);
    return word;
  }
  if (typeof given.content !== "string") throw noProfile("signature.content", "Required.");
  return {
    ...given,
    name: given.name?.trim(),
    format: given.format?.trim(),
    algorithm: choice("algorithm", ALGORITHMS),
    encoding: choice("encoding", SIGNATURE_ENCODINGS),
    key: choice("key", KEY_ENCODINGS),
  };
}

/** As lenient as the API's schema, which would bring Zod along. */
function readDefinition({ name = "given", body, headers = {}, signature, secret }: OwnProfile): ProfileDefinition {
  if (!body) throw noProfile("body", "Required.");
  return {
    name,
    body: typeof body === "string" && /^(data|\{ *data *\})$/i.test(body.trim()) ? "data" : body,
    headers: Object.fromEntries(Object.entries(headers).map(([header, value]) => [header.trim(), value.trim()])),
    signature: [signature ?? []].flat().map(readSignature),
    secret,
  };
}

export function readProfile(given: string | OwnProfile | undefined): Profile {
  if (typeof given !== "object" || !given) {
    const profile = builtInProfile(given?.trim().toLowerCase() || "standard");
    if (profile) return profile;
    throw new TypeError(`verify knows the built-in profiles by name, not ${given}. Give your own as an object.`);
  }
  const definition = readDefinition(given);
  const [problem] = Object.entries(profileProblems(definition));
  if (problem) throw noProfile(...problem);
  return compileProfile(definition);
}
