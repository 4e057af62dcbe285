import { hash, randomBytes, timingSafeEqual } from "node:crypto";

/** A value that nobody can guess, safe in a URL. */
export function newToken(): string {
  return randomBytes(24).toString("base64url");
}

/** What is stored of a key or a link. They are random, so a fast hash is enough. */
export function hashToken(token: string): Buffer<ArrayBuffer> {
  return hash("sha256", token, "buffer");
}

export function sameToken(given: string, expected: string): boolean {
  return timingSafeEqual(hashToken(given), hashToken(expected));
}
