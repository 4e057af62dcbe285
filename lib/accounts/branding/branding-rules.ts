// What an accent colour and a logo may be. The console's preview reads them by the same rules as the API.

export const MAX_LOGO_BYTES = 256 * 1024;

/** How each kind of file begins, in hex. SVG is none of them, since it can hold scripts. */
const LOGO_SIGNATURES = {
  "image/png": /^89504e470d0a1a0a0000000d49484452/,
  "image/jpeg": /^ffd8ff/,
  "image/webp": /^52494646.{8}57454250/,
};

export const LOGO_TYPES = Object.keys(LOGO_SIGNATURES);

export function logoTypeOf(bytes: Uint8Array): string | undefined {
  const start = Array.from(bytes.subarray(0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return Object.entries(LOGO_SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

export function logoProblem(bytes: Uint8Array): string | null {
  if (!logoTypeOf(bytes)) return "Expected a PNG, JPEG or WebP image. Export an SVG as one of those first.";
  return bytes.length > MAX_LOGO_BYTES ? `The logo is larger than ${MAX_LOGO_BYTES / 1024} KiB.` : null;
}

/** As `#00aaff`, from a hex colour as design tools and style sheets spell it. Null if it isn't one. */
export function parseColor(typed: string): string | null {
  const digits = /^#?\s*([\da-f]{3}|[\da-f]{6}(?:ff)?)\s*;?$/.exec(typed.trim().toLowerCase())?.[1];
  if (!digits) return null;
  return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits.slice(0, 6)}`;
}
