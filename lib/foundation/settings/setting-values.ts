import { isIP } from "node:net";
import { homedir } from "node:os";
import { resolve, sep } from "node:path";
import ipaddr from "ipaddr.js";
import { z } from "zod";
import { defaultGateway } from "./default-gateway";
import { checkDatabaseUrl, DatabaseUrlError } from "./database-url";

// No message repeats a URL or a key: they hold passwords, and messages end up in logs.

export function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  return z
    .string()
    .refine((text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max, {
      error: (issue) => `must be a whole number from ${min} to ${max}, not "${String(issue.input)}"`,
    })
    .transform(Number);
}

export function serviceUrl(schemes: string[], example: string): z.ZodType<string, string> {
  return z
    .string()
    .refine(
      (text) => schemes.some((scheme) => text.toLowerCase().startsWith(`${scheme}://`)) && URL.canParse(text),
      `must be a URL such as ${example}, with any / ? # or @ in the password percent-encoded`,
    );
}

/** Whatever follows the port is most likely the rest of a password that wasn't encoded. */
export const proxyUrl = z
  .string()
  .refine(
    (text) => /^https?:\/\/[^/?#\\]+\/?$/i.test(text) && URL.canParse(text),
    "must be a URL such as http://user:password@proxy.internal:3128, with no path, and any / ? # or @ in the password percent-encoded",
  );

export const databaseUrl = z.string().superRefine((text, context) => {
  try {
    checkDatabaseUrl(text);
  } catch (error) {
    if (!(error instanceof DatabaseUrlError)) throw error;
    context.addIssue(error.problem);
  }
});

export const MIN_KEY_LENGTH = 32;

/** A key may itself hold a comma or a space, so each way to read the list is taken. One that was never a key opens nothing. */
export const keyList = z
  .string()
  .min(MIN_KEY_LENGTH, `must be comma-separated keys of ${MIN_KEY_LENGTH} characters or more`)
  .transform((text) => [...new Set([...text.split(/[\s,]+/), ...text.split(/\s*[,\n]\s*/), text])])
  .transform((keys) => keys.filter((key) => key.length >= MIN_KEY_LENGTH));

export const origin = z
  .string()
  .refine((text) => {
    const url = URL.parse(text);
    return url !== null && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`;
  }, "must be a scheme, a host and perhaps a port, with no path, such as https://hooks.example.com")
  .transform((text) => new URL(text).origin);

/** An ID token is believed because of where it came from, so only loopback may do without TLS. */
export const issuerUrl = z
  .string()
  .refine((text) => {
    const url = URL.parse(text);
    if (!url || url.href !== url.origin + url.pathname) return false;
    return /^(https:|http:\/\/((.+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?$)/.test(url.origin);
  }, "must be an https URL with no query, such as https://login.example.com/realms/staff")
  .transform((text) => new URL(text).href.replace(/(\/+\.well-known\/openid-configuration)?\/*$/, ""));

export const listenHost = z
  .string()
  .transform((text) => text.replace(/^\[(.*)\]$/, "$1").toLowerCase())
  .refine((text) => isIP(text) !== 0 || (/^[\w.-]+$/.test(text) && URL.canParse(`http://${text}`)), {
    error: (issue) => `must be an address or a name with no port, such as 0.0.0.0, not "${String(issue.input)}"`,
  });

export const dataFolder = z
  .string()
  .transform((text) => resolve(text.replace(/^~(?=$|[/\\])/, homedir)))
  .refine((path) => !path.split(sep).includes("node_modules"), "must be outside node_modules, which npm erases");

/** Entries between commas or spaces. `read` answers with an entry's usual spelling, or null. */
function listOf(kind: string, read: (entry: string) => string | null): z.ZodType<string[], string> {
  return z.string().transform((text, context) =>
    text
      .split(/[\s,]+/)
      .filter(Boolean)
      .flatMap((entry) => {
        const value = read(entry);
        if (value) return [value];
        context.addIssue(`must be comma-separated ${kind}, and "${entry}" is not one`);
        return [];
      }),
  );
}

export const cidrList = listOf("ranges such as 10.0.0.0/8 or fd00::/8", normaliseCidr);

export const proxyList = listOf('ranges such as 10.0.0.0/8, or "gateway" on Linux with a default route', (entry) =>
  normaliseCidr(/^gateway$/i.test(entry) ? (defaultGateway() ?? "") : entry),
);

export const addressList = listOf(
  "addresses or ranges such as 203.0.113.7 or 2001:db8::/64",
  (entry) => normaliseCidr(entry)?.replace(entry.includes(":") ? /\/128$/ : /\/32$/, "") ?? null,
);

// A policy's host has only these characters, and a message can't be addressed to a wildcard.
export const originList = listOf("origins such as https://app.example.com, with no path or *", (entry) => {
  const { data = "" } = origin.safeParse(entry);
  return /^https?:\/\/[a-z0-9.-]+(:\d+)?$/.test(data) ? data : null;
});

function normaliseCidr(entry: string): string | null {
  const [, address = "", prefix] = /^([^/%]+)(?:\/(\d{1,3}))?$/.exec(entry) ?? [];
  // Node's check comes first: ipaddr.js would also read "10.1" and "010.0.0.1", as other addresses than meant.
  const version = isIP(address);
  if (version === 0) return null;
  const [family, width] = version === 4 ? [ipaddr.IPv4, 32] : [ipaddr.IPv6, 128];
  const bits = Number(prefix ?? width);
  if (bits > width) return null;
  return `${family.networkAddressFromCIDR(`${address}/${bits}`).toString()}/${bits}`;
}
