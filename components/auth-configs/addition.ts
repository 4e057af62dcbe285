import {
  encodeQueryText,
  locationOf,
  withQueryName,
  type Credential,
  type CredentialLocation,
} from "@/lib/wire/credentials";

/** What an auth config does to a request, without its secret. */
export interface Addition {
  type: Credential["type"];
  location?: CredentialLocation | null;
  encoding?: string | null;
}

export interface RequestSketch {
  url: string;
  headers: [name: string, value: string][];
}

const STAND_INS: Record<Addition["type"], (addition: Addition) => string> = {
  API_KEY: () => "<key>",
  BASIC: () => "<base64 of username:password>",
  HMAC: ({ encoding }) => `<${encoding} HMAC-SHA256 of the body>`,
  OAUTH2: () => "<access token>",
  MTLS: () => "",
};

export function withAddition({ url, headers }: RequestSketch, addition: Addition): RequestSketch {
  const location = locationOf(addition);
  if (!location) return { url, headers };
  const { in: place, name, prefix = "" } = location;
  const standIn = STAND_INS[addition.type](addition);
  return place === "HEADER"
    ? { url, headers: [...headers, [name, prefix + standIn]] }
    : { url: withQueryName(url, name) + encodeQueryText(prefix) + standIn, headers };
}
