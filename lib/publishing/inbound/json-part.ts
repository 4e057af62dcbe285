import { AppError } from "@/lib/foundation/errors";
import { parseJsonBody } from "@/lib/wire/json-body";
import { arrayItems, objectMembers } from "@/lib/wire/json-spans";

/** Five times the largest batch that any provider documents. */
export const MAX_ITEMS = 5000;

const utf8 = new TextDecoder();

/** A value in a provider's JSON, with the bytes that it was written in. Asking for what isn't there never throws. */
export class JsonPart {
  private static readonly ABSENT = new JsonPart(undefined, Buffer.from("null"));
  private members?: Map<string, Uint8Array>;
  private readonly parts = new Map<string, JsonPart>();

  private constructor(
    private readonly value: unknown,
    readonly bytes: Uint8Array,
  ) {}

  /** A body that isn't JSON gives a part that doesn't exist. */
  static parse(body: Buffer): JsonPart {
    try {
      const { value, bytes } = parseJsonBody(body);
      return new JsonPart(value, bytes);
    } catch (error) {
      if (error instanceof AppError) return JsonPart.ABSENT;
      throw error;
    }
  }

  get exists(): boolean {
    return this.value !== undefined;
  }

  get isList(): boolean {
    return Array.isArray(this.value);
  }

  get names(): string[] {
    return this.value instanceof Object && !this.isList ? Object.keys(this.value) : [];
  }

  /** A string, or a number as it was written. */
  get text(): string | null {
    if (typeof this.value === "number") return utf8.decode(this.bytes);
    return typeof this.value === "string" ? this.value : null;
  }

  at(...path: string[]): JsonPart {
    return path.reduce<JsonPart>((part, name) => part.member(name), this);
  }

  /** A list's items. Any other value is its own single item, as is a list that is too long to split. */
  items(): JsonPart[] {
    const { value } = this;
    if (value === undefined || value === null) return [];
    if (!Array.isArray(value) || value.length > MAX_ITEMS) return [this];
    return arrayItems(this.bytes).map((bytes, index) => new JsonPart(value[index], bytes));
  }

  first(): JsonPart {
    return this.items()[0] ?? JsonPart.ABSENT;
  }

  private member(name: string): JsonPart {
    if (!(this.value instanceof Object) || this.isList || !Object.hasOwn(this.value, name)) return JsonPart.ABSENT;
    this.members ??= objectMembers(this.bytes);
    const part =
      this.parts.get(name) ??
      new JsonPart((this.value as Record<string, unknown>)[name], this.members.get(name) as Uint8Array);
    this.parts.set(name, part);
    return part;
  }
}
