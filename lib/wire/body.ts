import { envelopeText, type EventFacts } from "./envelope";
import type { ProfileName } from "./profiles";

export interface WireEvent extends EventFacts {
  /** JSON, exactly as it was published. */
  data: Buffer;
}

export function buildBody(profile: ProfileName, event: WireEvent, attempt: number): Buffer {
  const { before, after } = envelopeText(profile, event, attempt);
  return before === "" ? event.data : Buffer.concat([Buffer.from(before), event.data, Buffer.from(after)]);
}

/** The size in bytes of what `buildBody` would return, without the data at hand. */
export function bodyLength(profile: ProfileName, event: EventFacts, dataLength: number, attempt: number): number {
  const { before, after } = envelopeText(profile, event, attempt);
  return Buffer.byteLength(before) + dataLength + after.length;
}
