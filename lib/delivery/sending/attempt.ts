import { newId } from "@/lib/foundation/ids/ulid";
import type { WireEvent } from "@/lib/wire/body";
import type { SendingConfig } from "./sending-config";

export interface Attempt {
  deliveryId: string;
  attempt: number;
  event: WireEvent;
  signal?: AbortSignal;
  /** What a refresh URL put into the data: the members' names, and the texts to mask if they are echoed. */
  refreshed?: { names: string[]; texts: string[] };
  /** What a transformation made, in place of the profile's body. Its headers count as fixed ones. */
  transformed?: { body: Buffer; contentType?: string; headers: Record<string, string> };
  /** For a check-up: a timestamp this far in the past, and a nonce that isn't new. */
  ageSeconds?: number;
  nonce?: string;
  /** And a transformed JSON body with whitespace that printing it again would lose. */
  hasOddSpacing?: boolean;
  /** For a check-up too: what to send in place of the OAuth 2 token, and that a 401 is no reason to renew it. */
  forgeToken?: (token: string) => string;
  expectsRefusal?: boolean;
  /** The token that an earlier request of this attempt carried, to be masked too. */
  refusedToken?: string;
}

/** An execution as a caller with `manage` sees it: nothing in it is secret but the URL and its echoes. */
export interface Execution {
  id: string;
  deliveryId: string;
  attempt: number;
  url: string;
  /** What it was sent with. */
  destination: Pick<SendingConfig, "url" | "urlId" | "urlSecrets" | "profile">;
  requestHeaders?: Record<string, string>;
  /** Set only for a transformed one, and empty if fresh fields went into it. */
  requestBody?: Buffer;
  refreshedMembers?: string[];
  statusCode: number | null;
  responseHeaders?: Record<string, string>;
  responseBody?: string;
  durationMs: number;
  error: string | null;
  errorDetail?: string | null;
  startedAt: Date;
}

export interface AttemptResult {
  /** The refusals that came first, where a new token or older secrets were tried. */
  earlier?: Execution[];
  /** The execution that decides. */
  last: Execution;
  /** Of the last request, if it was sent. */
  sent?: { body: Buffer; nonce: string };
  retryAfter?: string;
  /** The rotated-out secret that signed the last request, if one did. */
  olderSecretId?: string;
}

export function unsent(
  config: SendingConfig,
  { deliveryId, attempt }: Attempt,
  error: string,
  errorDetail: string,
): AttemptResult {
  const startedAt = new Date();
  const last = {
    id: newId(),
    deliveryId,
    attempt,
    url: config.url,
    destination: config,
    statusCode: null,
    durationMs: 0,
    error,
    errorDetail,
    startedAt,
  };
  return { last };
}
