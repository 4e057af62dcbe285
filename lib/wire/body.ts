import type { EventFacts, RequestFacts } from "./profiles/placeholders";
import type { Profile } from "./profiles/profile";
import { envelopeText } from "./profiles/render";

export interface WireEvent extends EventFacts {
  /** JSON, exactly as it was published. */
  data: Buffer;
}

export function buildBody(profile: Profile, facts: RequestFacts & { event: WireEvent }): Buffer {
  if (!profile.envelope) return facts.event.data;
  const { before, after } = envelopeText(profile, facts);
  if (after === undefined) return Buffer.from(before);
  return Buffer.concat([Buffer.from(before), facts.event.data, Buffer.from(after)]);
}
