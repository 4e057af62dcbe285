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
