import { z } from "zod";

/** Valid JSON that passes through as the bytes it came in. */
export class RawJson {
  constructor(readonly bytes: Uint8Array) {}
}

export const rawJson = z
  .custom<RawJson>((value) => value instanceof RawJson, "Required. It can be any JSON value.")
  .meta({ description: "Any JSON value. Its bytes are kept exactly." });
