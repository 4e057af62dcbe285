import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";

// A sealed value is: format (1 byte), key id (4), nonce (12), ciphertext, tag (16).
const FORMAT = 1;
const HEADER_BYTES = 5;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** The table and id of the row that holds a sealed value. Copied to another row, the value doesn't open. */
type RowName = `${string}:${string}`;

/** A sealed value is damaged, or was sealed with another key. */
class Unreadable extends Error {
  constructor(
    readonly row: RowName,
    problem: string,
    cause?: unknown,
  ) {
    super(`${row} ${problem}.`, { cause });
  }
}

/** What `open` gives, or `otherwise` if it meets a value that can't be decrypted. */
export function unlessUnreadable<Value>(open: () => Value, otherwise: (row: RowName) => Value): Value {
  try {
    return open();
  } catch (error) {
    if (error instanceof Unreadable) return otherwise(error.row);
    throw error;
  }
}

export interface Keyring {
  keyId: string;
  sessionSecret: string;
  setupToken: string;
  seal(row: RowName, plain: string): Buffer<ArrayBuffer>;
  open(row: RowName, sealed: Uint8Array): string;
  /** Tells whether two secrets are the same, and nothing else to somebody without the key. */
  fingerprint(purpose: string, secret: string): Buffer<ArrayBuffer>;
}

export function createKeyring(secretKey: string): Keyring {
  const derive = (purpose: string, bytes: number): Buffer =>
    Buffer.from(hkdfSync("sha256", secretKey, "hookwright", purpose, bytes));
  const key = derive("stored secrets", 32);
  const keyId = derive("key id", HEADER_BYTES - 1);
  const fingerprintKey = derive("fingerprints", 32);
  const header = Buffer.concat([Buffer.of(FORMAT), keyId]);

  return {
    keyId: keyId.toString("hex"),
    sessionSecret: derive("sessions", 32).toString("base64url"),
    setupToken: derive("set-up link", 24).toString("base64url"),

    seal(row, plain) {
      const nonce = randomBytes(NONCE_BYTES);
      const cipher = createCipheriv("aes-256-gcm", key, nonce).setAAD(Buffer.from(row));
      return Buffer.concat([header, nonce, cipher.update(plain, "utf8"), cipher.final(), cipher.getAuthTag()]);
    },

    open(row, sealed) {
      if (!header.equals(sealed.subarray(0, HEADER_BYTES))) throw new Unreadable(row, "was encrypted with another key");
      try {
        const nonce = sealed.subarray(HEADER_BYTES, HEADER_BYTES + NONCE_BYTES);
        const decipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: TAG_BYTES });
        decipher.setAAD(Buffer.from(row)).setAuthTag(sealed.subarray(-TAG_BYTES));
        const ciphertext = sealed.subarray(HEADER_BYTES + NONCE_BYTES, -TAG_BYTES);
        return Buffer.concat([decipher.update(ciphertext), decipher.final()]).toString();
      } catch (cause) {
        throw new Unreadable(row, "is damaged", cause);
      }
    },

    fingerprint: (purpose, secret) => createHmac("sha256", fingerprintKey).update(`${purpose}\0${secret}`).digest(),
  };
}
