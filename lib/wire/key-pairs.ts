// Ed25519 keys. A private one is kept as Standard Webhooks writes it: `whsk_`, and the base64 of its seed and public key.
import { createPrivateKey, createPublicKey, type KeyObject } from "node:crypto";

export const PRIVATE_KEY_PREFIX = "whsk_";
export const KEY_BYTES = 32;

const PKCS8_BEFORE_SEED = Buffer.from("302e020100300506032b657004220420", "hex");
const CURVE = { kty: "OKP", crv: "Ed25519" };

export function privateKeyFrom(seed: Buffer): string {
  const key = createPrivateKey({ key: Buffer.concat([PKCS8_BEFORE_SEED, seed]), format: "der", type: "pkcs8" });
  const publicKey = Buffer.from(key.export({ format: "jwk" }).x as string, "base64url");
  return PRIVATE_KEY_PREFIX + Buffer.concat([seed, publicKey]).toString("base64");
}

function bytesOf(privateKey: string): Buffer {
  return Buffer.from(privateKey.slice(PRIVATE_KEY_PREFIX.length), "base64");
}

export function publicHalfOf(privateKey: string): Buffer {
  return bytesOf(privateKey).subarray(KEY_BYTES);
}

export function signingKey(privateKey: string): KeyObject {
  const bytes = bytesOf(privateKey);
  const [d, x] = [bytes.toString("base64url", 0, KEY_BYTES), bytes.toString("base64url", KEY_BYTES)];
  return createPrivateKey({ key: { ...CURVE, d, x }, format: "jwk" });
}

export function verifyingKey(publicKey: Buffer): KeyObject {
  return createPublicKey({ key: { ...CURVE, x: publicKey.toString("base64url") }, format: "jwk" });
}
