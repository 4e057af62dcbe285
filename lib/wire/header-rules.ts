const TOKEN = /^[!#$%&'*+.^_`|~0-9A-Za-z-]+$/;

const RESERVED = new Set([
  "host",
  "content-length",
  "content-type",
  "content-encoding",
  "user-agent",
  "transfer-encoding",
  "connection",
  "keep-alive",
  "proxy-connection",
  "expect",
  "upgrade",
  "http2-settings",
  "te",
  "trailer",
  // A compressed answer would hide an echoed credential from masking, and its preview from people.
  "accept-encoding",
  // Headers are held in plain objects, which would drop this key.
  "__proto__",
]);

export function headerNameProblem(name: string): string | null {
  if (!TOKEN.test(name)) return "A header name takes letters, digits and hyphens, with no spaces or colon.";
  return RESERVED.has(name.toLowerCase()) ? `The ${name} header is Hookwright's to set. Choose another name.` : null;
}

export function headerValueProblem(value: string): string | null {
  if (/[\r\n]/.test(value)) return "A header value can't contain a line break.";
  return /^[ -~]*$/.test(value) ? null : "A header value takes printable ASCII only. Encode other characters first.";
}
