import { AppError, invalid } from "@/lib/foundation/errors";
import { RawJson } from "@/lib/foundation/schemas/fields";
import { MAX_DEPTH, MAX_VALUES, namesOf, scanJson, type RawMembers, type Scan } from "./json-scan";
import { scanInThread } from "./json-thread";

/** A body up to this size takes the thread that all requests share a millisecond or two at most. */
export const BIG_BODY_BYTES = 256 * 1024;

const BYTE_ORDER_MARK = Buffer.from("\uFEFF");
const EXCERPT_BYTES = 20;

/** The members that are cut out as `RawJson`, and never parsed. */
export interface KeptRaw extends RawMembers {
  /** Whether `null` means no value, and so stays `null`. */
  nullable?: true;
}

export function withoutByteOrderMark(body: Buffer): Buffer {
  return BYTE_ORDER_MARK.every((byte, at) => body[at] === byte) ? body.subarray(BYTE_ORDER_MARK.length) : body;
}

function unreadable(reason: string): AppError {
  return new AppError("unreadable", `The body ${reason}.`, { code: "invalid_json" });
}

function refuseIfBad(bytes: Buffer, { problem, at, values }: Scan): void {
  if (problem === "encoding") throw unreadable("isn't UTF-8 text. Save it as UTF-8");
  if (problem === "depth") throw invalid({ body: `Nested more than ${MAX_DEPTH} levels deep.` });
  if (problem === "syntax") {
    if (at === bytes.length) throw unreadable("isn't valid JSON: it ends too early");
    const [found] = bytes.toString("utf8", at, at + 4);
    const excerpt = bytes.toString("utf8", Math.max(0, at - EXCERPT_BYTES), at + EXCERPT_BYTES);
    throw unreadable(`isn't valid JSON: unexpected ${JSON.stringify(found)} at byte ${at}, near \`${excerpt}\``);
  }
  if (values > MAX_VALUES) {
    const limit = MAX_VALUES.toLocaleString("en");
    throw invalid({ body: `Over ${limit} values beside the payloads. A list has at most 1,000 items.` });
  }
}

/** Puts each raw member's bytes in the place of its number. */
function restore(value: unknown, raw: KeptRaw, parts: Buffer[], depth = 1): void {
  if (!(value instanceof Object)) return;
  const members = value as Record<string, unknown>;
  if (depth < raw.depth) {
    for (const member of Object.values(members)) restore(member, raw, parts, depth + 1);
    return;
  }
  for (const name of namesOf(raw)) {
    if (!Object.hasOwn(members, name)) continue;
    const part = parts[members[name] as number] as Buffer;
    members[name] = raw.nullable && part.toString("latin1", 0, 4) === "null" ? null : new RawJson(part);
  }
}

/** The value of a request's body. A big one is checked in another thread, in `owner`'s turn. */
export async function parseJsonBody(owner: string, body: Buffer, raw?: KeptRaw): Promise<unknown> {
  const bytes = withoutByteOrderMark(body);
  const scan = bytes.length > BIG_BODY_BYTES ? await scanInThread(owner, { bytes, raw }) : scanJson(bytes, raw);
  refuseIfBad(bytes, scan);

  const parts: Buffer[] = [];
  let text = "";
  let from = 0;
  for (const [start, end] of scan.spans) {
    text += bytes.toString("utf8", from, start) + parts.length;
    parts.push(bytes.subarray(start, end));
    from = end;
  }
  const value: unknown = JSON.parse(text + bytes.toString("utf8", from));
  if (raw) restore(value, raw, parts);
  return value;
}
