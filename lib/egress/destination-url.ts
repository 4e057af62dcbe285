const MAX_URL_LENGTH = 2048;

export interface Origin {
  secure: boolean;
  /** ASCII and lower-case. An IPv6 address has no brackets. */
  hostname: string;
  port: number;
  /** As the Host header has it. */
  host: string;
}

export type ParsedDestination = ({ ok: true; url: string } & Origin) | { ok: false; problem: string };

const TOO_LONG = `A URL may have at most ${MAX_URL_LENGTH.toLocaleString("en-US")} characters, once encoded.`;

/** The one reading of a destination URL, for the form, the API and the worker. `url` is the form to store. */
export function parseDestination(text: string): ParsedDestination {
  const typed = text.trim();
  if (typed.length > MAX_URL_LENGTH) return refuse(TOO_LONG);
  if (/^http:/i.test(typed)) {
    return refuse(
      "Use an https:// URL. To receive on a local server, choose a test inbox and run `hookwright listen`.",
    );
  }
  if (!/^https:\/\//i.test(typed)) return refuse("Enter a URL that starts with https://.");
  if (/\p{Cc}/u.test(typed) || !typed.isWellFormed()) {
    return refuse("The URL contains a line break or another character that can't be sent.");
  }

  const { originText, rest } = splitUrl(typed);
  if (originText.includes("@"))
    return refuse("Leave the user name and password out of the URL. Use a BASIC auth config.");
  const origin = parseOrigin(originText);
  if (!origin) return refuse("The URL's host or port isn't valid.");

  const url = `https://${origin.host}${rest}`;
  return url.length > MAX_URL_LENGTH ? refuse(TOO_LONG) : { ok: true, url, ...origin };
}

/**
 * Cuts a URL after its host and drops any fragment. `rest` is the path and query as typed, with only the characters
 * that can't be sent encoded. `new URL` would also resolve dot segments and re-encode, which breaks signed URLs.
 */
export function splitUrl(url: string): { originText: string; rest: string } {
  const [, originText = "", rest = ""] = /^(https?:\/\/[^/?#]*)([^#]*)/i.exec(url) ?? [];
  return { originText, rest: rest.replace(/[^\w\-.~!$&'()*+,;=:@/?%[\]]+/g, encodeURIComponent) };
}

export function parseOrigin(originText: string): Origin | null {
  if (/[\\@]/.test(originText) || !URL.canParse(originText)) return null;
  const { protocol, hostname, host, port } = new URL(originText);
  const isIpv6 = hostname.startsWith("[");
  const isName = hostname.length <= 254 && /^(?:[\w-]{1,63}\.)*[\w-]{1,63}\.?$/.test(hostname);
  if (port === "0" || !(isIpv6 || isName)) return null;

  const secure = protocol === "https:";
  return {
    secure,
    hostname: isIpv6 ? hostname.slice(1, -1) : hostname,
    port: Number(port || (secure ? 443 : 80)),
    host,
  };
}

function refuse(problem: string): ParsedDestination {
  return { ok: false, problem };
}
