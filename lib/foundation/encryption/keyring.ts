import { createHmac, hkdfSync } from "node:crypto";
import { decrypt, encrypt, KEY_ID_BYTES, keyIdOf, nonceOf, Unreadable, type DataKey, type RowName } from "./cipher";

const WRAPPED_ROW = "installation:keys";

/** What the database says of its key. */
export interface StoredKeys {
  keyId: string;
  wrappedKeys: Uint8Array | null;
}

/** What each key hands on to the next. It is stored as JSON, with the bytes in base64url. */
interface Inheritance {
  /** These two are the first key's for good: cookies and fingerprints can't be made again under another. */
  sessionSecret: string;
  fingerprintKey: string;
  /** Oldest first. With them, a value that is still under an earlier key opens, whichever keys a process was given. */
  earlier: { id: string; bytes: string }[];
}

interface GivenKey extends DataKey {
  setupToken: string;
  asFirstKey: Inheritance;
}

function deriveKey(secretKey: string): GivenKey {
  const derive = (purpose: string, bytes: number): Buffer =>
    Buffer.from(hkdfSync("sha256", secretKey, "hookwright", purpose, bytes));
  return {
    id: derive("key id", KEY_ID_BYTES).toString("hex"),
    bytes: derive("stored secrets", 32),
    setupToken: derive("set-up link", 24).toString("base64url"),
    asFirstKey: {
      sessionSecret: derive("sessions", 32).toString("base64url"),
      fingerprintKey: derive("fingerprints", 32).toString("base64url"),
      earlier: [],
    },
  };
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

/** Opens with any key that it has, and seals with the one that the database names. Until it is told, that is the newest. */
export class Keyring {
  /** HOOKWRIGHT_SECRET_KEY's. */
  readonly newestKeyId: string;
  readonly #newest: GivenKey;
  readonly #given: Map<string, GivenKey>;
  #sealing: GivenKey;
  #inherited: Inheritance;

  constructor(secretKey: string, oldSecretKeys: string[] = []) {
    this.#sealing = this.#newest = deriveKey(secretKey);
    this.#inherited = this.#newest.asFirstKey;
    this.#given = new Map([this.#newest, ...oldSecretKeys.map(deriveKey)].map((key) => [key.id, key]));
    this.newestKeyId = this.#newest.id;
  }

  get keyId(): string {
    return this.#sealing.id;
  }

  get givenKeyIds(): string[] {
    return [...this.#given.keys()];
  }

  get sessionSecret(): string {
    return this.#inherited.sessionSecret;
  }

  get setupToken(): string {
    return this.#sealing.setupToken;
  }

  /** Store the result in a column named `sealed_…` of that very row, or as a job's `sealed`, where `rekey` finds it. */
  seal(row: RowName, plain: string): Buffer<ArrayBuffer> {
    return encrypt(this.#sealing, row, plain);
  }

  open(row: RowName, sealed: Uint8Array): string {
    return this.#decrypt(row, sealed).toString();
  }

  /** The same value and nonce, under the sealing key. */
  reseal(row: RowName, sealed: Uint8Array): Buffer<ArrayBuffer> {
    return encrypt(this.#sealing, row, this.#decrypt(row, sealed), nonceOf(sealed));
  }

  /** Tells whether two secrets are the same, and nothing else to somebody without the key. */
  fingerprint(purpose: string, secret: string): Buffer<ArrayBuffer> {
    const key = Buffer.from(this.#inherited.fingerprintKey, "base64url");
    return createHmac("sha256", key).update(`${purpose}\0${secret}`).digest();
  }

  /** Takes up the database's key. False if it wasn't given. */
  follow({ keyId, wrappedKeys }: StoredKeys): boolean {
    const key = this.#given.get(keyId);
    if (!key) return false;
    this.#inherited = wrappedKeys
      ? (JSON.parse(decrypt(key, WRAPPED_ROW, wrappedKeys).toString()) as Inheritance)
      : key.asFirstKey;
    this.#sealing = key;
    return true;
  }

  /** What to store so that the newest key takes over from the sealing one. */
  afterSwitch(): StoredKeys {
    const { id, bytes } = this.#sealing;
    return this.#wrap([...this.#inherited.earlier, { id, bytes: bytes.toString("base64url") }]);
  }

  /** What to store once nothing is under an earlier key. The last one stays, for what a frozen process writes late. */
  afterRekey(): StoredKeys {
    return this.#wrap(this.#inherited.earlier.slice(-1));
  }

  #wrap(earlier: Inheritance["earlier"]): StoredKeys {
    const wrappedKeys = encrypt(this.#newest, WRAPPED_ROW, JSON.stringify({ ...this.#inherited, earlier }));
    return { keyId: this.newestKeyId, wrappedKeys };
  }

  #decrypt(row: RowName, sealed: Uint8Array): Buffer {
    const id = keyIdOf(sealed) ?? "";
    const given = this.#given.get(id);
    if (given) return decrypt(given, row, sealed);
    const earlier = this.#inherited.earlier.find((key) => key.id === id);
    if (!earlier) throw new Unreadable(row, "was encrypted with another key");
    return decrypt({ id, bytes: Buffer.from(earlier.bytes, "base64url") }, row, sealed);
  }
}
