// Signed download links that last an hour, as an object store would make them.
import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";

const LINK_SECONDS = 3600;
const key = randomBytes(32);

const sign = (jobId, expires) => createHmac("sha256", key).update(`${expires}:${jobId}`).digest();

export function audioLink(jobId) {
  const expires = Math.floor(Date.now() / 1000) + LINK_SECONDS;
  const query = new URLSearchParams({ job: jobId, expires, signature: sign(jobId, expires).toString("hex") });
  return { path: `/audio?${query}`, expiresAt: new Date(expires * 1000) };
}

export function isGoodLink(query) {
  const expires = Number(query.get("expires"));
  const given = Buffer.from(query.get("signature") ?? "", "hex");
  const expected = sign(query.get("job"), expires);
  return expires > Date.now() / 1000 && given.length === expected.length && timingSafeEqual(given, expected);
}
