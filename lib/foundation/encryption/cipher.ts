import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

// A sealed value is: format (1 byte), key id (4), nonce (12), ciphertext, tag (16).
const FORMAT = 1;
export const KEY_ID_BYTES = 4;
const HEADER_BYTES = 1 + KEY_ID_BYTES;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The table and id of the row that holds a sealed value. Copied to another row, the value doesn't open. */
export type RowName = `${string}:${string}`;

export interface DataKey {
  /** In hex. */
  id: string;
  bytes: Buffer;
}

/** A sealed value is damaged, or was sealed with another key. */
export class Unreadable extends Error {
  constructor(
    readonly row: RowName,
    problem: string,
    cause?: unknown,
  ) {
    super(`${row} ${problem}.`, { cause });
  }
}

/** How every value under that key begins. */
export function headerOf(keyId: string): Buffer {
  return Buffer.concat([Buffer.of(FORMAT), Buffer.from(keyId, "hex")]);
}

export function keyIdOf(sealed: Uint8Array): string | null {
  return sealed[0] === FORMAT ? Buffer.from(sealed.subarray(1, HEADER_BYTES)).toString("hex") : null;
}

/** It changes when a value is sealed anew, but not with the key. So it tells an edit, and nothing about the value. */
export function nonceOf(sealed: Uint8Array): Buffer {
  return Buffer.from(sealed.subarray(HEADER_BYTES, HEADER_BYTES + NONCE_BYTES));
}

/** Under one key, a nonce must never serve two texts. */
export function encrypt(
  key: DataKey,
  row: RowName,
  plain: string | Buffer,
  nonce: Buffer = randomBytes(NONCE_BYTES),
): Buffer<ArrayBuffer> {
  const cipher = createCipheriv("aes-256-gcm", key.bytes, nonce).setAAD(Buffer.from(row));
  return Buffer.concat([headerOf(key.id), nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
}

export function decrypt(key: DataKey, row: RowName, sealed: Uint8Array): Buffer {
  try {
    const decipher = createDecipheriv("aes-256-gcm", key.bytes, nonceOf(sealed), { authTagLength: TAG_BYTES });
    decipher.setAAD(Buffer.from(row)).setAuthTag(sealed.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(sealed.subarray(HEADER_BYTES + NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  } catch (cause) {
    throw new Unreadable(row, "is damaged", cause);
  }
}
