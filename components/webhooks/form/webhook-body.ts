import { ApiError } from "@/components/api/api-error";
import { MASK } from "@/lib/wire/credentials";
import { retryFieldOf } from "@/lib/wire/retry-policies";
import type { operations } from "@/sdk/generated/openapi";
import { parseWaits } from "./waits-text";
import { eventsOf, type HeaderRow, type WebhookValues } from "./webhook-values";

type Body = NonNullable<operations["updateWebhook"]["requestBody"]>["content"]["application/json"];
type Problems = Record<string, string>;

function headersOf(rows: HeaderRow[], problems: Problems): Record<string, string> {
  const headers = new Map<string, string>();
  for (const { name, value, stored } of rows) {
    if (name.trim() === "" && value.trim() === "") continue;
    if (headers.has(name.trim())) problems.headers = `${name.trim()} is listed twice.`;
    headers.set(name.trim(), stored && value === "" ? MASK : value);
  }
  return Object.fromEntries(headers);
}

/** The fields that making and editing share. Text that has no JSON form is refused here; the API judges the rest. */
export function bodyOf(values: WebhookValues): Body {
  const problems: Problems = {};
  const whole = (
    name: "timeoutSeconds" | "maxRetries" | "maxBodyBytes" | "maxConcurrency" | "rateLimitPerSecond",
  ): number => {
    if (!/^\d+$/.test(values[name].trim())) problems[name] = "Enter a whole number, in digits alone.";
    return Number(values[name]);
  };
  const tunedBy = retryFieldOf(values.retryPolicy);
  const retryDelays = tunedBy === "retryDelays" ? parseWaits(values.retryDelays) : undefined;
  if (retryDelays === null)
    problems.retryDelays = "Give each wait one unit, with commas between: 30 s, 5 min, 2 h, 1 d.";

  const { description, brand, retryPolicy, storeResponse, ordered } = values;
  const body: Body = {
    ...(values.destination === "inbox"
      ? { inbox: true, authConfigIds: [], headers: {} }
      : {
          inbox: false,
          url: values.url,
          authConfigIds: values.authConfigIds,
          headers: headersOf(values.headers, problems),
        }),
    ...{ description, brand, retryPolicy, retryDelays, storeResponse, ordered },
    events: eventsOf(values.events),
    code: values.code.trim() || undefined,
    apiKeyId: values.apiKeyId || null,
    timeoutSeconds: whole("timeoutSeconds"),
    maxRetries: tunedBy === "maxRetries" ? whole("maxRetries") : undefined,
    maxBodyBytes: whole("maxBodyBytes"),
    maxConcurrency: whole("maxConcurrency"),
    rateLimitPerSecond: values.rateLimitPerSecond.trim() === "" ? null : whole("rateLimitPerSecond"),
  };
  if (Object.keys(problems).length > 0) throw new ApiError(422, "Some fields are invalid.", problems);
  return body;
}

/** Only what was edited, so that saving doesn't undo what somebody else changed while the form was open. */
export function changesBetween(opened: WebhookValues, edited: WebhookValues): Body {
  const before: Record<string, unknown> = bodyOf(opened);
  const differs = ([name, value]: [string, unknown]): boolean => JSON.stringify(value) !== JSON.stringify(before[name]);
  return Object.fromEntries(Object.entries(bodyOf(edited)).filter(differs));
}
