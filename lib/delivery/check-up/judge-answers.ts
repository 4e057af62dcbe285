import type { ExecutionView } from "@/lib/delivery/sending/execution-schema";
import type { SendingConfig } from "@/lib/delivery/sending/sending-config";
import { explainError } from "@/lib/wire/delivery-errors";
import type { CheckReport } from "./check-up-schemas";
import type { Check } from "./checks";

type Judgement = Pick<CheckReport, "result" | "finding" | "fix">;

const PROMPT_MS = 3000;
/** These ask for the request again later, whatever was in it. */
const TRY_LATER = new Map<number | null, string>([
  [408, "408 says only that the request was too slow"],
  [425, "425 says only that the request came too early"],
  [429, "429 says only that requests came too fast"],
]);
const REFUSED_CONNECTION = new Set<string | null>(["client_certificate_refused", "connection_reset", "tls_failure"]);
/** These come before the receiver, and so say nothing of it. */
const NOT_REACHED = new Set<string | null>(["token_refused", "token_unavailable", "proxy_failure"]);
const INBOX_FIX =
  "A test inbox gives every request the status that you picked, whatever its signature. Run the check-up on a webhook that has your receiver's URL.";

const passed = (finding: string): Judgement => ({ result: "passed", finding, fix: null });
const missed = (finding: string, fix: string): Judgement => ({ result: "missed", finding, fix });
export const inconclusive = (finding: string): Judgement => ({ result: "inconclusive", finding, fix: null });

function judgeTryLater(statusCode: number | null): Judgement | undefined {
  const meaning = TRY_LATER.get(statusCode);
  if (!meaning) return undefined;
  const advice = statusCode === 429 ? "Set the webhook's rate limit to your receiver's, and run" : "Run";
  return inconclusive(`Not judged: ${meaning}. ${advice} the check-up again.`);
}

/** In place of the checks of a signature or a credential, for a webhook that sends neither. */
export const NOTHING_TO_VERIFY: CheckReport = {
  name: "wrong_credential",
  title: "Wrong credential",
  sent: "A request with a wrong value for an auth config. It should get 4xx.",
  execution: null,
  ...inconclusive(
    "Not tried: this webhook is unsigned and has no auth config, so nothing shows that your receiver would refuse a forgery. Give it an auth config, and verify that.",
  ),
};

export function judgeGoodRequest(execution: ExecutionView, byOlderSecret: boolean): CheckReport {
  const about = { name: "good_request", title: "Good request", sent: "A test event. It should get 2xx." } as const;
  if (execution.error === null) {
    const caveat = byOlderSecret ? " It is still on an older secret, which works only until the overlap ends." : "";
    return { ...about, execution, ...passed(`Your receiver accepts a good request.${caveat}`) };
  }
  const { cause, fix } = explainError(execution.error);
  return { ...about, execution, ...(judgeTryLater(execution.statusCode) ?? missed(cause, fix)) };
}

export function judgeCheck(check: Check, { statusCode, error }: ExecutionView, { toInbox }: SendingConfig): Judgement {
  const { subject, expects, fix, caveat } = check;
  if (error === "body_too_large") return inconclusive("Not tried: the body is larger than the webhook allows.");
  if (error !== null && NOT_REACHED.has(error)) return inconclusive(`Not tried. ${explainError(error).cause}`);
  const later = judgeTryLater(statusCode);
  if (later) return later;

  const isRefusal =
    statusCode === null
      ? !!check.mayRefuseConnection && REFUSED_CONNECTION.has(error)
      : statusCode >= 400 && statusCode < 500;
  if (error !== null && !isRefusal) {
    const right = expects === "refusal" ? "Only a 4xx is a refusal." : "It should answer 2xx.";
    return missed(
      `Your receiver ${statusCode === null ? "gives no answer" : `answers ${statusCode}`} to ${subject}.`,
      `${explainError(error).cause} ${right} Look in its logs for an error that nothing catches.`,
    );
  }
  const finding = `${toInbox ? "The test inbox" : "Your receiver"} ${isRefusal ? "refuses" : "accepts"} ${subject}.`;
  if (isRefusal !== (expects === "refusal")) return missed(finding, toInbox ? INBOX_FIX : fix);
  return passed(caveat ? `${finding} ${caveat}` : finding);
}

export function judgeTime(good: ExecutionView, { timeoutSeconds }: SendingConfig): CheckReport {
  const limitMs = Math.min(PROMPT_MS, timeoutSeconds * 500);
  const sent = `The good request's answer should come within ${limitMs / 1000} s.`;
  const about = { name: "response_time", title: "Time taken", sent, execution: good } as const;
  const fix =
    "Store the event or queue a job, answer 2xx, and do the slow work afterwards. An answer that comes after the timeout counts as a failure, and the event is sent again.";
  if (good.error === "response_timeout") return { ...about, ...missed("Your receiver doesn't answer in time.", fix) };
  if (good.error !== null) return { ...about, ...inconclusive("Not judged: the good request wasn't accepted.") };
  const finding = `Your receiver takes ${good.durationMs} ms to answer.`;
  return { ...about, ...(good.durationMs > limitMs ? missed(finding, fix) : passed(finding)) };
}
