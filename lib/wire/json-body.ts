import { AppError, invalid } from "@/lib/foundation/errors";
import { exceedsDepth } from "./json-spans";

const NESTING_LIMIT = 256;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const BYTE_ORDER_MARK = Buffer.from("\uFEFF");

export interface JsonBody {
  value: unknown;
  /** What `value` was parsed from. */
  bytes: Uint8Array;
}

export function parseJsonBody(body: Buffer): JsonBody {
  const bytes = body.subarray(0, 3).equals(BYTE_ORDER_MARK) ? body.subarray(3) : body;
  if (exceedsDepth(bytes, NESTING_LIMIT)) throw invalid({ body: `Nested more than ${NESTING_LIMIT} levels deep.` });
  try {
    return { value: JSON.parse(utf8.decode(bytes)), bytes };
  } catch (error) {
    const reason =
      error instanceof SyntaxError ? `isn't valid JSON: ${error.message}` : "isn't UTF-8 text. Save it as UTF-8";
    throw new AppError("unreadable", `The body ${reason}.`, { code: "invalid_json" });
  }
}
