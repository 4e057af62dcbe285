import { ApiError } from "@/components/api/api-error";
import { withTypedJson } from "@/components/api/typed-json";
import { MASK } from "@/lib/wire/credentials";
import { retryFieldOf } from "@/lib/wire/retry-policies";
import type { operations } from "@/sdk/generated/openapi";
import { parseWaits } from "./waits-text";
import { credentialsOf, eventsOf, type HeaderRow, type WebhookValues } from "./webhook-values";

type Sent = NonNullable<operations["updateWebhook"]["requestBody"]>["content"]["application/json"];
/** The filter is JSON text. */
type Body = Omit<Sent, "filter"> & { filter?: string };
type Problems = Record<string, string>;

function headersOf(rows: HeaderRow[], problems: Problems): Record<string, string> {
  const isKept = ({ stored, value }: HeaderRow): boolean => stored && value === "";
  const keyOf = ({ name }: HeaderRow): string => name.trim().toLowerCase();
  const typed = new Map<string, HeaderRow>();
  for (const row of rows) {
    if (isKept(row) || (row.name + row.value).trim() === "") continue;
    if (typed.has(keyOf(row))) problems.headers = `${row.name.trim()} is listed twice.`;
    typed.set(keyOf(row), row);
  }
  // A typed value replaces the stored one of that name, which somebody else may have added meanwhile.
  const listed = rows.filter((row) => (typed.get(keyOf(row)) ?? (isKept(row) && row)) === row);
  return Object.fromEntries(listed.map((row) => [row.name.trim(), isKept(row) ? MASK : row.value]));
}

/** The fields that making and editing share. Text that has no JSON form is refused here; the API judges the rest. */
export function bodyOf(values: WebhookValues, problems: Problems = {}): Body {
  const whole = (
    name: "timeoutSeconds" | "maxRetries" | "maxBodyBytes" | "maxConcurrency" | "rateLimitPerSecond",
  ): number => {
    if (!/^\d+$/.test(values[name].trim())) problems[name] = "Enter a whole number, in digits alone.";
    return Number(values[name]);
  };
  const tunedBy = retryFieldOf(values.retryPolicy);
  const retryDelays = tunedBy === "retryDelays" ? parseWaits(values.retryDelays) : undefined;
  if (retryDelays === null) {
    problems.retryDelays =
      "Give each wait its own unit, with commas between waits and a point in a fraction: 30 s, 5 min, 1.5 h, 1 d.";
  }
  if (values.destination === "inbox" && credentialsOf(values) && !values.dropCredentials) {
    problems.dropCredentials = "Agree to this, or send to your receiver.";
  }

  const { description, profile, brand, retryPolicy, storeResponse, ordered } = values;
  const body: Body = {
    ...(values.destination === "inbox"
      ? { inbox: true, authConfigIds: [], headers: {} }
      : {
          inbox: false,
          url: values.url,
          caCertificate: values.caCertificate.trim() || null,
          authConfigIds: values.authConfigIds,
          headers: headersOf(values.headers, problems),
        }),
    ...{ description, profile, brand, retryPolicy, retryDelays, storeResponse, ordered },
    events: eventsOf(values.events),
    filter: values.filter.trim() || "null",
    transform: values.transform,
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

/** A new webhook's blank code is generated. One that exists can't go without. */
export function editBodyOf(values: WebhookValues): Body {
  const body = bodyOf(
    values,
    values.code.trim() ? {} : { code: "A webhook needs a code. Enter the old one, or a new one." },
  );
  return values.secretChoice === "new"
    ? { ...body, replaceSecret: true, secret: values.secret.trim() || undefined }
    : body;
}

/** The options of a call that sends these fields, with the filter as it was typed. */
export function requestOf<Fields extends Body>({
  filter,
  ...body
}: Fields): {
  body: Omit<Fields, "filter">;
  bodySerializer: () => string;
} {
  return { body, bodySerializer: () => (filter ? withTypedJson(body, "filter", filter) : JSON.stringify(body)) };
}
