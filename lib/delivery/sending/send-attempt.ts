import type { AccessToken, OAuthClient } from "@/lib/egress/access-tokens";
import type { Egress } from "@/lib/egress/egress";
import { conflict } from "@/lib/foundation/errors";
import { triesOlderSecret } from "@/lib/wire/profiles/profile";
import { unsent, type Attempt, type AttemptResult } from "./attempt";
import { execute } from "./execute";
import type { SendingConfig } from "./sending-config";

/** Gives a fresh configuration for each further request, or null if sending has been stopped since. */
type ReadAgain = () => Promise<SendingConfig | null>;

function followedBy({ earlier = [], last }: AttemptResult, next: AttemptResult): AttemptResult {
  return { ...next, earlier: [...earlier, last] };
}

/** One request, with a token if it needs one. Fetching that takes time, so the configuration is then read again. */
async function executeWithToken(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
  fetched?: { key: string; token: AccessToken },
): Promise<(AttemptResult & { used?: [OAuthClient, AccessToken] }) | null> {
  const { oauth, unreadable } = config;
  if (unreadable) return unsent(config, attempt, "secret_unreadable", unreadable);
  if (!oauth) return execute(egress, config, attempt);

  // One that was fetched for this request is used however short its life, or this might never end.
  const token = egress.tokens.peek(oauth) ?? (fetched?.key === oauth.key ? fetched.token : undefined);
  if (token) {
    const result = await execute(egress, config, attempt, attempt.forgeToken?.(token.value) ?? token.value);
    token.wasAccepted ||= result.last.statusCode !== null && result.last.statusCode !== 401;
    return { ...result, used: [oauth, token] };
  }
  const answer = await egress.tokens.fetch(oauth);
  const current = await readAgain();
  if (!current) return null;
  if (!("error" in answer))
    return executeWithToken(egress, current, attempt, readAgain, { key: oauth.key, token: answer });
  if (current.oauth?.key !== oauth.key) return executeWithToken(egress, current, attempt, readAgain);
  return unsent(current, attempt, answer.error, answer.errorDetail);
}

/**
 * Signs with the live secrets and sends. After a 401 it sends once more with a new OAuth 2 token, if there is one to be
 * had. A receiver's failure is a value. `config` must be fresh. Null if sending was stopped before any request.
 */
export function sendRequest(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: () => Promise<SendingConfig>,
): Promise<AttemptResult>;
export function sendRequest(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
): Promise<AttemptResult | null>;
export async function sendRequest(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
): Promise<AttemptResult | null> {
  // Lanes wait meanwhile, so this refuses test events and check-ups.
  if (config.tenantStatus !== "ACTIVE")
    throw conflict("tenant_suspended", "Nothing is sent while the tenant is suspended.");

  const first = await executeWithToken(egress, config, attempt, readAgain);
  if (!first?.used || first.last.statusCode !== 401 || attempt.expectsRefusal) return first;
  const current = egress.tokens.drop(...first.used) && (await readAgain());
  const second =
    current && (await executeWithToken(egress, current, { ...attempt, refusedToken: first.used[1].value }, readAgain));
  return second ? followedBy(first, second) : first;
}

/** As `sendRequest`, and then with each older secret in turn, where the profile tries those after a refusal. */
export async function sendAttempt(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
  readAgain: ReadAgain,
): Promise<AttemptResult | null> {
  let result = await sendRequest(egress, config, attempt, readAgain);
  for (const secret of config.secrets.slice(1)) {
    if (!result || !triesOlderSecret(config.profile, result.last.statusCode)) break;
    const readWithSecret: ReadAgain = async () => {
      const current = await readAgain();
      return current?.secrets.some(({ id }) => id === secret.id) ? { ...current, secrets: [secret] } : null;
    };
    const current = await readWithSecret();
    const next = current && (await executeWithToken(egress, current, attempt, readWithSecret));
    if (next) result = { ...followedBy(result, next), olderSecretId: secret.id };
  }
  return result;
}
