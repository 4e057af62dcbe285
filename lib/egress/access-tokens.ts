import type { OAuthCredential } from "@/lib/wire/credentials";
import type { Exchange, Message } from "./exchange";
import { readGrant, tokenRequest, type TokenFailure } from "./token-request";

export interface OAuthClient extends OAuthCredential {
  /** Names one auth config as it was at one time, so a token serves no other, and outlives no edit. */
  key: string;
  tenantId: string;
}

/** Times are by `performance.now()`. */
export interface AccessToken {
  value: string;
  renewAt: number;
  usableUntil: number;
  /** Set by its user, once a receiver has answered it with anything but 401. */
  wasAccepted: boolean;
}

interface Entry {
  token?: AccessToken;
  /** The last few tokens, which the token server might quote. */
  issued: string[];
  fetching?: Promise<AccessToken | TokenFailure>;
  /** It stands for the token server's answer until `retryAt`. */
  failure?: TokenFailure;
  retryAt: number;
  backoffMs: number;
  /** When a 401 had a token dropped. */
  droppedAt: number[];
}

const TIMEOUT_MS = 10_000;
const MIN_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 16_000;
const MINUTE_MS = 60_000;
/** A 401 may have nothing to do with the token, and more likely so if no receiver has accepted it. */
const DROPS_A_MINUTE = { accepted: 5, neverAccepted: 1 };

/** One process's OAuth 2 tokens. They are never stored. */
export class AccessTokens {
  private readonly entries = new Map<string, Entry>();
  private readonly sweeping = setInterval(() => this.forgetUnused(), MINUTE_MS).unref();

  constructor(private readonly post: (post: Message & { url: string }) => Promise<Exchange>) {}

  /** The token, if there is a usable one. Near its end the next is fetched meanwhile, so a busy webhook never waits. */
  peek(client: OAuthClient): AccessToken | undefined {
    const token = this.entries.get(client.key)?.token;
    const now = performance.now();
    if (!token || now >= token.usableUntil) return undefined;
    // A fault here recurs for the request that has to wait for a token.
    if (now >= token.renewAt) this.fetch(client).catch(() => {});
    return token;
  }

  /** A new token. All who ask at once share one request, and for a while after a failure they share that. */
  fetch(client: OAuthClient): Promise<AccessToken | TokenFailure> {
    const entry = this.entries.get(client.key) ?? { issued: [], retryAt: 0, backoffMs: 0, droppedAt: [] };
    this.entries.set(client.key, entry);
    if (entry.failure && performance.now() < entry.retryAt) return Promise.resolve(entry.failure);
    return (entry.fetching ??= this.ask(client, entry).finally(() => (entry.fetching = undefined)));
  }

  /** Call it after a 401. True if another token will take this one's place. */
  drop(client: OAuthClient, token: AccessToken): boolean {
    const entry = this.entries.get(client.key);
    if (entry?.token !== token) return true;
    const now = performance.now();
    entry.droppedAt = entry.droppedAt.filter((time) => now - time < MINUTE_MS);
    if (entry.droppedAt.length >= DROPS_A_MINUTE[token.wasAccepted ? "accepted" : "neverAccepted"]) return false;
    entry.droppedAt.push(now);
    entry.token = undefined;
    return true;
  }

  close(): void {
    clearInterval(this.sweeping);
  }

  private async ask(client: OAuthClient, entry: Entry): Promise<AccessToken | TokenFailure> {
    const askedAt = performance.now();
    const answer = await this.post({ ...tokenRequest(client), timeoutMs: TIMEOUT_MS, tenantId: client.tenantId });
    const grant = readGrant(client, answer, entry.issued);
    if ("error" in grant) {
      entry.backoffMs = Math.min(entry.backoffMs * 2 || MIN_BACKOFF_MS, MAX_BACKOFF_MS);
      entry.retryAt = performance.now() + entry.backoffMs;
      return (entry.failure = grant);
    }
    const { value, lifeMs } = grant;
    const before = (share: number, maxMs: number): number => askedAt + lifeMs - Math.min(lifeMs * share, maxMs);
    Object.assign(entry, { failure: undefined, backoffMs: 0, issued: [value, ...entry.issued.slice(0, 1)] });
    const renewAt = before(0.25, 2 * MINUTE_MS);
    return (entry.token = { value, renewAt, usableUntil: before(0.1, MINUTE_MS / 2), wasAccepted: false });
  }

  private forgetUnused(): void {
    const longAgo = performance.now() - MINUTE_MS;
    for (const [key, { fetching, token, retryAt }] of this.entries) {
      if (!fetching && Math.max(token?.usableUntil ?? 0, retryAt) < longAgo) this.entries.delete(key);
    }
  }
}
