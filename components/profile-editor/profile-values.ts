import { ApiError } from "@/components/api/api-error";
import type { ApiForm } from "@/components/api/use-api-form";
import { withEscapes, withoutEscapes } from "@/components/profiles/signature-words";
import type { StoredProfile } from "@/components/profiles/use-profiles";
import { EXAMPLE_WAITS, parseWaits, printWaits } from "@/components/webhooks/form/waits-text";
import { formatJsonText } from "@/lib/wire/format-json";
import { compileProfile, type Profile, type SecretRules, type SignatureDefinition } from "@/lib/wire/profiles/profile";
import { profileProblems } from "@/lib/wire/profiles/profile-problems";
import type { RetryPolicyName } from "@/lib/wire/retry-policies";
import type { operations } from "@/sdk/generated/openapi";
import { parseStatuses, printStatuses } from "./statuses-text";

type Problems = Record<string, string>;
type SignatureValues = Required<SignatureDefinition>;

/** What the editor's controls hold. Each is named as in the API, so that a refusal finds its control. */
export interface ProfileValues {
  name: string;
  description: string;
  bodyKind: "data" | "envelope";
  body: string;
  headers: { name: string; value: string }[];
  signature: SignatureValues[];
  secret: Omit<SecretRules, "owner" | "bytes"> & { bytes: string };
  overlapSeconds: string;
  olderSecretStatuses: string;
  timeoutSeconds: string;
  retryPolicy: RetryPolicyName;
  retryDelays: string;
  finalStatuses: string;
  finalErrors: string;
  disablesWhenGone: boolean;
  storeResponse: boolean;
  yieldsToReceiver: boolean;
}

export interface EditorProps {
  form: ApiForm<ProfileValues>;
  values: ProfileValues;
  /** What is wrong with a field as it is now, or else why the server refused it. */
  problemOf: (path: string) => string | undefined;
}

export const NEW_SIGNATURE: SignatureValues = {
  name: "",
  algorithm: "hmac-sha256",
  content: "{body}",
  encoding: "hex",
  key: "text",
  format: "{signature}",
  separator: "",
};

export const NEW_PROFILE = compileProfile({
  name: "",
  body: "data",
  headers: { "X-Signature": "{signatures}" },
  signature: { algorithm: "hmac-sha256", content: "{body}", encoding: "hex", key: "text" },
});

export function valuesOf(profile: Profile): ProfileValues {
  const { name, description, envelope, definition, retryPolicy, disablesWhenGone, storeResponse } = profile;
  const { prefix, bytes, encoding, revealable, strict } = (profile.secret ?? NEW_PROFILE.secret) as SecretRules;
  return {
    ...{ name, description, retryPolicy, disablesWhenGone, storeResponse },
    bodyKind: envelope ? "envelope" : "data",
    body: formatJsonText(envelope?.json ?? '{"event":"{eventType}","payload":"{data}"}'),
    headers: Object.entries(definition.headers ?? {}).map(([name, value]) => ({ name, value })),
    signature: [definition.signature ?? []]
      .flat()
      .map((each) => ({ ...NEW_SIGNATURE, ...each, content: withEscapes(each.content) })),
    secret: { prefix, bytes: String(bytes), encoding, revealable, strict },
    overlapSeconds: profile.overlapSeconds > 0 ? printWaits([profile.overlapSeconds]) : "0",
    timeoutSeconds: String(profile.timeoutSeconds),
    retryDelays: printWaits(profile.retryDelays ?? EXAMPLE_WAITS),
    olderSecretStatuses: printStatuses(profile.olderSecretStatuses),
    finalStatuses: printStatuses(profile.finalStatuses),
    finalErrors: profile.finalErrors.join(", "),
    yieldsToReceiver: profile.yieldsToReceiver,
  };
}

function signatureOf({ name, content, format, separator, ...rest }: SignatureValues): SignatureDefinition {
  return {
    ...rest,
    content: withoutEscapes(content),
    ...(name.trim() && { name: name.trim() }),
    ...(!["", NEW_SIGNATURE.format].includes(format.trim()) && { format: format.trim() }),
    ...(separator && { separator }),
  };
}

type Definition = Omit<StoredProfile, "builtIn" | "revision">;

/** The definition as far as it can be read, and what is wrong with it, by the path of each control. */
export function readValues(values: ProfileValues): { definition: Definition; problems: Problems } {
  const problems: Problems = {};
  function unlessRefused<Value>(path: string, value: Value | null | undefined, standIn: Value, problem: string): Value {
    if (value === null || value === undefined) problems[path] = problem;
    return value ?? standIn;
  }
  const whole = (path: string, text: string): number =>
    unlessRefused(path, /^\d+$/.test(text.trim()) ? Number(text) : null, 0, "Enter a whole number, in digits alone.");
  const statuses = (path: "finalStatuses" | "olderSecretStatuses"): number[] =>
    unlessRefused(path, parseStatuses(values[path]), [], "List statuses from 300 to 599, such as 404, 410, 420-424.");

  const headers = values.headers.map(({ name, value }) => [name.trim().replace(/:$/, ""), value.trim()] as const);
  const signatures = values.signature.map(signatureOf);
  const overlap = parseWaits(values.overlapSeconds);
  const { description, retryPolicy, disablesWhenGone, storeResponse, yieldsToReceiver } = values;
  const definition: Definition = {
    ...{ name: values.name.trim(), description, retryPolicy, disablesWhenGone, storeResponse, yieldsToReceiver },
    body: values.bodyKind === "data" ? "data" : values.body,
    headers: Object.fromEntries(headers.filter(([name, value]) => name + value !== "")),
    signature: signatures.length > 1 ? signatures : (signatures[0] ?? null),
    secret: signatures[0]
      ? { ...values.secret, owner: "webhook", bytes: whole("secret.bytes", values.secret.bytes) }
      : null,
    overlapSeconds: unlessRefused(
      "overlapSeconds",
      overlap?.length === 1 ? overlap[0] : null,
      0,
      "Enter a time such as 12 h or 7 d, or 0.",
    ),
    timeoutSeconds: whole("timeoutSeconds", values.timeoutSeconds),
    retryDelays:
      retryPolicy === "CUSTOM"
        ? unlessRefused(
            "retryDelays",
            parseWaits(values.retryDelays),
            [],
            "List waits such as 30 s, 5 min, 1.5 h, 1 d.",
          )
        : null,
    olderSecretStatuses: statuses("olderSecretStatuses"),
    finalStatuses: statuses("finalStatuses"),
    finalErrors: values.finalErrors.split(/[\s,]+/).filter(Boolean),
  };

  const { body, ...found } = profileProblems(definition);
  for (const [index, [name]] of headers.entries()) {
    const isRepeat = name !== "" && headers.findIndex(([other]) => other === name) < index;
    const problem = isRepeat ? "This header is there twice." : found[`headers.${name}`];
    if (problem) problems[`headers.${index}.value`] = problem;
  }
  for (const [path, problem] of Object.entries(found).filter(([path]) => !path.startsWith("headers."))) {
    problems[path.replace(/^signature\.(?!\d)/, "signature.0.")] = problem;
  }
  if (body) problems.body = body;
  else definition.body = compileProfile(definition).envelope?.json ?? "data";
  return { definition, problems };
}

type Body = operations["createProfile"]["requestBody"]["content"]["application/json"];

/** An envelope travels as text, in which its order and digits survive. */
export function bodyOf(values: ProfileValues): Body {
  const { definition, problems } = readValues(values);
  if (Object.keys(problems).length > 0) throw new ApiError(422, "Some fields are invalid.", problems);
  return definition as Body;
}
