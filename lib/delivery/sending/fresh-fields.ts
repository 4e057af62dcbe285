import type { Egress, Exchange } from "@/lib/egress/egress";
import { DELIVERY_ERRORS } from "@/lib/wire/delivery-errors";
import { objectMembers } from "@/lib/wire/json-spans";
import { mergeMembers } from "@/lib/wire/merge-members";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { buildRequest } from "@/lib/wire/request";
import { errorForStatus } from "@/lib/wire/verdict";
import { unsent, type Attempt, type AttemptResult } from "./attempt";
import type { SendingConfig } from "./sending-config";

const TIMEOUT_MS = 5000;
const OPENING_BRACE = 0x7b;
const TOO_EARLY = 425;
const MIN_MASKED_LENGTH = 8;

const utf8 = new TextDecoder("utf-8", { fatal: true });

function readObject(body: Buffer): { text: string; value: Record<string, unknown> } | null {
  try {
    const text = utf8.decode(body);
    const value: unknown = JSON.parse(text);
    return value instanceof Object && !Array.isArray(value) ? { text, value: value as Record<string, unknown> } : null;
  } catch {
    return null;
  }
}

/** One of our own codes would make the attempt look as if it had been sent, or end its retries. */
function ownCodeOf({ statusCode, body }: Exchange): string | null {
  const given = statusCode === TOO_EARLY && readObject(body)?.value.code;
  const code = typeof given === "string" ? given.trim().toLowerCase() : "";
  const isOurs = code.startsWith("http_") || (DELIVERY_ERRORS as readonly string[]).includes(code);
  return /^[a-z0-9][a-z0-9_.-]{0,63}$/.test(code) && !isOurs ? code : null;
}

function whyNot({ statusCode, error, errorDetail }: Exchange): string {
  if (statusCode === null) return `The refresh URL gave ${error}. ${errorDetail}`;
  if (errorForStatus(statusCode) === null)
    return `The refresh URL answered ${statusCode}, but not 200 with a JSON object of at most 64 KiB.`;
  return `The refresh URL answered ${statusCode}.`;
}

/** Every text in the JSON that is long enough to be a link or a token. */
function textsIn(json: string): string[] {
  const literals = json.matchAll(/("(?:[^"\\]|\\.)*")(\s*:)?/g);
  const texts = Array.from(literals, ([, literal = "", isKey]) => (isKey ? "" : (JSON.parse(literal) as string)));
  return texts.filter((text) => text.length >= MIN_MASKED_LENGTH);
}

/**
 * Asks the event type's refresh URL, if it has one, for the members of `data` that must be new at every attempt. Gives
 * the attempt to send, or the result of one that can't be sent. `config` must be fresh.
 */
export async function withFreshFields(
  egress: Egress,
  config: SendingConfig,
  attempt: Attempt,
): Promise<Attempt | AttemptResult> {
  const { event, signal } = attempt;
  const refresh = config.refreshes.get(event.type.toLowerCase());
  if (!refresh || event.data[0] !== OPENING_BRACE) return attempt;

  const start = JSON.stringify({ id: event.id, type: event.type, attempt: attempt.attempt }).slice(0, -1);
  const { url, headers, body } = buildRequest({
    ...attempt,
    ...refresh,
    body: Buffer.concat([Buffer.from(`${start},"data":`), event.data, Buffer.from("}")]),
    profile: PROFILES.standard,
    brand: config.brand,
    executionId: "",
    credentials: [],
    headers: {},
    now: new Date(),
  });
  const answer = await egress.post({ url, headers, body, timeoutMs: TIMEOUT_MS, signal, tenantId: config.tenantId });
  const fresh = answer.statusCode === 200 && readObject(answer.body);
  if (!fresh) return unsent(config, attempt, ownCodeOf(answer) ?? "payload_not_ready", whyNot(answer));

  const members = objectMembers(Buffer.from(fresh.text));
  return {
    ...attempt,
    event: { ...event, data: mergeMembers(event.data, members) },
    refreshed: {
      names: Array.from(members.keys(), (name) => name.replaceAll("\0", "").toWellFormed()),
      texts: textsIn(fresh.text),
    },
  };
}
