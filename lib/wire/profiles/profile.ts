// A profile is a wire format with its defaults. People write a definition, and the sender reads it compiled.
import type { RetryPolicyName } from "../retry-policies";
import { TIMESTAMPS } from "./placeholders";
import { parseTemplate, splitAt, type Template } from "./template";

export const ALGORITHMS = ["hmac-sha1", "hmac-sha256", "hmac-sha512", "ed25519"] as const;
export const SIGNATURE_ENCODINGS = ["hex", "base64"] as const;
export const KEY_ENCODINGS = ["text", "hex", "base64"] as const;
export const SECRET_ENCODINGS = ["hex", "base64", "base64url"] as const;

export interface SignatureDefinition {
  /** Among several, it makes this one `{signatures.NAME}`. */
  name?: string;
  algorithm: (typeof ALGORITHMS)[number];
  content: string;
  encoding: (typeof SIGNATURE_ENCODINGS)[number];
  /** How the secret's text gives the key. */
  key: (typeof KEY_ENCODINGS)[number];
  format?: string;
  /** Stands between the signatures of several live secrets. Without it there is room for one. */
  separator?: string;
}

export interface SecretRules {
  owner: "webhook" | "tenant";
  /** A generated secret is this, and then so many random bytes. */
  prefix: string;
  bytes: number;
  /** How those bytes are spelt where the key is the text. */
  encoding: (typeof SECRET_ENCODINGS)[number];
  revealable: boolean;
  /** Whether a secret that is brought along must be long, and plainly what it is read as. */
  strict: boolean;
}

interface DeliveryRules {
  overlapSeconds: number;
  /** With room for one signature, these answers during an overlap are followed by the older secret's request. */
  olderSecretStatuses: number[];
  timeoutSeconds: number;
  retryPolicy: RetryPolicyName;
  /** For the CUSTOM policy. */
  retryDelays: number[] | null;
  /** These statuses and errors end a delivery with no retry. */
  finalStatuses: number[];
  finalErrors: string[];
  /** Whether a final 410 also disables the webhook. */
  disablesWhenGone: boolean;
  storeResponse: boolean;
  /** Whether `Retry-After` and the breaker apply. */
  yieldsToReceiver: boolean;
}

export interface ProfileDefinition extends Partial<DeliveryRules> {
  name: string;
  description?: string;
  /** `"data"`, or an envelope: as a value, or as JSON text, which keeps the order of any names. */
  body: unknown;
  headers?: Record<string, string>;
  signature?: SignatureDefinition | SignatureDefinition[] | null;
  secret?: Partial<SecretRules> | null;
}

export interface Signature extends Pick<SignatureDefinition, "algorithm" | "encoding" | "separator"> {
  /** What headers call it. */
  placeholder: string;
  content: Template;
  format: Template;
  /** Whoever reads a signature that covers no time can replay its request for ever, so it is kept like a credential. */
  isTimed: boolean;
}

export interface Profile extends DeliveryRules {
  name: string;
  /** What the history finds this very version by. */
  ref: string;
  description: string;
  definition: ProfileDefinition;
  /** Compact JSON, and the same on either side of `{data}`. Null where the body is the data alone. */
  envelope: { json: string; before: Template; after?: Template } | null;
  /** Content-Type and User-Agent come first. `{brand}` in a name stands for the webhook's. */
  headers: { name: string; value: Template }[];
  signatures: Signature[];
  secret: (SecretRules & { key: SignatureDefinition["key"]; isKeyPair: boolean }) | null;
  /** Whether a refusal during an overlap is followed by a request signed with each older live secret. */
  fallsBackToOlderSecret: boolean;
}

export const DAY = 86_400;

/** They are `standard`'s. */
const DEFAULT_RULES: DeliveryRules = {
  overlapSeconds: DAY,
  olderSecretStatuses: [401, 403],
  timeoutSeconds: 15,
  retryPolicy: "STANDARD",
  retryDelays: null,
  finalStatuses: [410],
  finalErrors: [],
  disablesWhenGone: true,
  storeResponse: true,
  yieldsToReceiver: true,
};
const DEFAULT_SECRET: SecretRules = {
  owner: "webhook",
  prefix: "",
  bytes: 32,
  encoding: "hex",
  revealable: true,
  strict: false,
};
const DEFAULT_HEADERS = { "Content-Type": "application/json", "User-Agent": "{brand}-Webhook/1.0" };

const JSON_TEXT_OR_SPACE = /("(?:[^"\\]|\\.)*")|\s+/g;
/** A text that stands for a value which is none. */
const UNQUOTED = /^"\{ *(?:(data)|(\w+) *: *number) *\}"$/i;

export function unquotedName(literal: string): string | undefined {
  const match = UNQUOTED.exec(literal);
  return match?.[1] ?? match?.[2];
}

function compileEnvelope(body: unknown): Profile["envelope"] {
  if (body === "data") return null;
  const json = typeof body === "string" ? body.replace(JSON_TEXT_OR_SPACE, "$1") : JSON.stringify(body);
  const unquoted = json.replace(JSON_TEXT_OR_SPACE, (literal) => {
    const name = unquotedName(literal);
    return name ? `{${name}}` : literal;
  });
  const [before, after] = splitAt(parseTemplate(unquoted), "data");
  return { json, before, after };
}

function compileHeaders(given: Record<string, string> = {}): Profile["headers"] {
  const headers = [...Object.entries(DEFAULT_HEADERS), ...Object.entries(given)].map(([name, value]) => ({
    name: name.replace(/\{ *brand *\}/gi, "{brand}"),
    value: parseTemplate(value),
  }));
  return [...new Map(headers.map((header) => [header.name.toLowerCase(), header])).values()];
}

function compileSignature({ name, content, format = "{signature}", ...rest }: SignatureDefinition): Signature {
  const covered = parseTemplate(content);
  return {
    ...rest,
    placeholder: name ? `signatures.${name.toLowerCase()}` : "signatures",
    content: covered,
    format: parseTemplate(format),
    isTimed: TIMESTAMPS.some((each) => covered.names.includes(each)),
  };
}

/** It checks nothing. `profileProblems` does. */
export function compileProfile(definition: ProfileDefinition, ref = definition.name): Profile {
  const { name, description = "", body, headers, signature, secret, ...given } = definition;
  const rules = { ...DEFAULT_RULES, ...(given.retryDelays && { retryPolicy: "CUSTOM" as const }), ...given };
  const signatures = [signature ?? []].flat();
  const [first] = signatures;
  const isKeyPair = first?.algorithm === "ed25519";
  return {
    ...rules,
    name,
    ref,
    description,
    definition,
    envelope: compileEnvelope(body),
    headers: compileHeaders(headers),
    signatures: signatures.map(compileSignature),
    secret: first ? { ...DEFAULT_SECRET, ...secret, key: first.key, isKeyPair } : null,
    fallsBackToOlderSecret: rules.overlapSeconds > 0 && signatures.some(({ separator }) => !separator),
  };
}

/** The one that a receiver should check: the first that covers the time, if any does. */
export function mainSignature({ signatures }: Profile): Signature | undefined {
  return signatures.find(({ isTimed }) => isTimed) ?? signatures[0];
}

export function triesOlderSecret(profile: Profile, statusCode: number | null): boolean {
  return profile.fallsBackToOlderSecret && statusCode !== null && profile.olderSecretStatuses.includes(statusCode);
}

export function headerName({ name }: { name: string }, brand: string): string {
  return name.replaceAll("{brand}", brand);
}

export function isInHeaders({ headers, signatures }: Profile, placeholder: string): boolean {
  const has = ({ names }: Template): boolean => names.includes(placeholder);
  return headers.some(({ value }) => has(value)) || signatures.some(({ format }) => has(format));
}

export function isInEnvelope({ envelope }: Profile, placeholder: string): boolean {
  return [envelope?.before, envelope?.after].some((part) => part?.names.includes(placeholder));
}
