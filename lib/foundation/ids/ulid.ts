// A ULID and a uuid are two spellings of the same 128 bits. The database and the code hold the uuid.

const ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const ULID = /^[0-7][0-9A-HJKMNP-TV-Z]{25}$/;
const HEX_OF_BYTE = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, "0"));

// Spelling into this makes one string. Adding letter to letter makes 26, three times for every request.
const ulidCodes = Array.from({ length: 26 }, () => 0);
const entropy = new Uint8Array(4096);
let entropyUsed = entropy.length;
let lastTime = 0;
let lastTimeText = "";
let counter = 0;

function randomHex(bytes: number): string {
  if (entropyUsed + bytes > entropy.length) {
    crypto.getRandomValues(entropy);
    entropyUsed = 0;
  }
  let hex = "";
  while (bytes-- > 0) hex += HEX_OF_BYTE[entropy[entropyUsed++] ?? 0];
  return hex;
}

export function withDashes(hex: string): string {
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-${hex.slice(12, 16)}-${hex.slice(16, 20)}-${hex.slice(20)}`;
}

function timeHex(time: number): string {
  return time.toString(16).padStart(12, "0");
}

/** 48 bits of time, 16 that count within the millisecond, 64 at random. One process's ids always rise. */
export function newId(): string {
  const now = Date.now();
  if (now > lastTime || counter === 0xffff) {
    lastTime = Math.max(now, lastTime + 1);
    lastTimeText = withDashes(timeHex(lastTime)).slice(0, 14);
    counter = parseInt(randomHex(2), 16) >> 1;
  }
  counter += 1;
  return `${lastTimeText}${HEX_OF_BYTE[counter >> 8]}${HEX_OF_BYTE[counter & 255]}-${randomHex(2)}-${randomHex(6)}`;
}

/** An id for a row that is dated at another time than now. */
export function newIdAt(time: Date): string {
  return withDashes(timeHex(time.getTime()) + randomHex(10));
}

/** Every id made at this time or later sorts at or after the result. */
export function firstIdAt(time: Date): string {
  return withDashes(timeHex(Math.max(0, time.getTime())).padEnd(32, "0"));
}

export const LAST_ID = "ffffffff-ffff-ffff-ffff-ffffffffffff";

export function timeOfId(id: string): Date {
  return new Date(parseInt(id.slice(0, 8) + id.slice(9, 13), 16));
}

export function toUlid(id: string): string {
  // Two leading zero bits make the 130 that 26 characters hold.
  let length = 0;
  let pending = 0;
  let bits = 2;
  for (let index = 0; index < id.length; index++) {
    const code = id.charCodeAt(index);
    if (code === 45) continue;
    // A hex digit's value, with no branch for random digits to mispredict.
    pending = (pending << 4) | ((code & 15) + 9 * (code >> 6));
    bits += 4;
    if (bits >= 5) {
      bits -= 5;
      ulidCodes[length++] = ALPHABET.charCodeAt(pending >> bits);
      pending &= (1 << bits) - 1;
    }
  }
  return String.fromCharCode(...ulidCodes);
}

export function fromUlid(text: string): string | null {
  const ulid = text.toUpperCase();
  if (!ULID.test(ulid)) return null;
  let value = 0n;
  for (const character of ulid) value = (value << 5n) | BigInt(ALPHABET.indexOf(character));
  return withDashes(value.toString(16).padStart(32, "0"));
}

export function newUlid(): string {
  return toUlid(newId());
}
