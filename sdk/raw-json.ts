/** Valid JSON text, which `publish` sends as it is. */
export class RawJson {
  constructor(readonly text: string) {
    // It is spliced into a request, so it must be one whole value.
    JSON.parse(text);
    if (!text.isWellFormed()) throw new TypeError("This JSON has half a surrogate pair, which UTF-8 can't carry.");
  }

  toJSON(): never {
    throw new TypeError("rawJson() can only be the whole `data` of publish() or publishBatch(), not a part of it.");
  }
}

/** Marks JSON that is already written, so that its large numbers, member order and spacing reach the receiver. */
export function rawJson(json: string | Uint8Array): RawJson {
  const text = typeof json === "string" ? json : new TextDecoder("utf-8", { fatal: true }).decode(json);
  return new RawJson(text.trim());
}
