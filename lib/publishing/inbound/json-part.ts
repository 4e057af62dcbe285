import { withoutByteOrderMark } from "@/lib/foundation/json/json-body";
import { scanJson } from "@/lib/foundation/json/json-scan";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";

/** Five times the largest batch that any provider documents. */
export const MAX_ITEMS = 5000;
const MAX_MEMBERS = 10_000;

const utf8 = new TextDecoder();

/**
 * A value in a provider's JSON, with the bytes that it was written in. Only what is asked for is parsed, and asking for
 * what isn't there never throws.
 */
export class JsonPart {
  private static readonly ABSENT = new JsonPart(Buffer.from("null"));
  private found?: Map<string, JsonPart>;

  private constructor(readonly bytes: Uint8Array) {}

  /** A body that isn't JSON gives a part that doesn't exist. */
  static parse(body: Buffer): JsonPart {
    const bytes = withoutByteOrderMark(body);
    return scanJson(bytes).problem ? JsonPart.ABSENT : new JsonPart(bytes);
  }

  get exists(): boolean {
    return this !== JsonPart.ABSENT;
  }

  get isList(): boolean {
    return this.initial === "[";
  }

  get names(): string[] {
    return [...this.members.keys()];
  }

  /** A string, or a number as it was written. */
  get text(): string | null {
    if (this.initial === '"') return JSON.parse(utf8.decode(this.bytes)) as string;
    return /[-\d]/.test(this.initial) ? utf8.decode(this.bytes) : null;
  }

  at(...path: string[]): JsonPart {
    return path.reduce<JsonPart>((part, name) => part.members.get(name) ?? JsonPart.ABSENT, this);
  }

  /** A list's items. Any other value is its own single item, as is a list that is too long to split. */
  items(): JsonPart[] {
    if (!this.isList) return this.initial === "n" ? [] : [this];
    const items = arrayItems(this.bytes, MAX_ITEMS + 1);
    return items.length > MAX_ITEMS ? [this] : items.map((bytes) => new JsonPart(bytes));
  }

  first(): JsonPart {
    return this.items()[0] ?? JsonPart.ABSENT;
  }

  /** The first character that is no space, which tells the kind of value. */
  private get initial(): string {
    return String.fromCharCode(this.bytes.find((byte) => byte > 0x20) ?? 0);
  }

  private get members(): Map<string, JsonPart> {
    return (this.found ??= new Map(
      Array.from(this.initial === "{" ? objectMembers(this.bytes, MAX_MEMBERS) : [], ([name, bytes]) => [
        name,
        new JsonPart(bytes),
      ]),
    ));
  }
}
