import type { z } from "zod";
import { PERMISSIONS, WHO_HAS, type Permission } from "@/lib/accounts/access/permissions";
import { idempotencyKey } from "@/lib/publishing/events/event-schemas";
import { storesReplies } from "./idempotency";
import { EXAMPLE_BODIES, exampleId } from "./openapi-examples";
import { BYTES, type Describe } from "./openapi-schemas";
import type { PathKind } from "./path-id";
import type { Access, Route } from "./route";

const WHO_MAY: Record<Access, string> = {
  ...WHO_HAS,
  public: "no credentials",
  authenticated: "any key or session",
  session: "a session, which may be a portal's",
  account: "a person who is signed in with their own account",
  platform: "the operator or a platform key",
  operator: "the operator, in the console",
};

const [KEY, SESSION] = [{ apiKey: [] }, { session: [] }];
const SECURITY: Record<Access, object[]> = {
  public: [],
  authenticated: [KEY, SESSION],
  publish: [KEY, SESSION],
  read: [KEY, SESSION],
  manage: [KEY, SESSION],
  platform: [KEY, SESSION],
  portal: [KEY, SESSION],
  reveal: [SESSION],
  members: [SESSION],
  owners: [SESSION],
  session: [SESSION],
  account: [SESSION],
  operator: [SESSION],
};

const isInTenant = (route: Route): boolean => PERMISSIONS.includes(route.access as Permission);
const namesTenant = (route: Route): boolean => isInTenant(route) && route.id !== "tenant";

/** Each status that refuses, what it means, and which routes can answer with it. */
export const REFUSALS: Record<number, { name: string; meaning: string; appliesTo(route: Route): unknown }> = {
  400: {
    name: "Unreadable",
    meaning: "The body isn't JSON in UTF-8, or no tenant was named.",
    appliesTo: (route) => route.body ?? namesTenant(route),
  },
  401: {
    name: "Unauthenticated",
    meaning: "There is no key or session, or it has ended.",
    appliesTo: (route) => route.access !== "public",
  },
  403: {
    name: "Forbidden",
    meaning: "The caller's role, scopes or link don't allow this.",
    appliesTo: (route) => route.body ?? route.access !== "public",
  },
  404: {
    name: "NotFound",
    meaning: "There is no such thing, or it is another tenant's.",
    appliesTo: (route) => route.id ?? route.file ?? isInTenant(route),
  },
  409: {
    name: "Conflict",
    meaning: "It clashes with what is stored. `code` says how.",
    appliesTo: (route) => route.method !== "GET",
  },
  413: { name: "TooLarge", meaning: "The body is over the limit.", appliesTo: (route) => route.body },
  422: {
    name: "Invalid",
    meaning: "Something is invalid. `fields` names each bad field.",
    appliesTo: (route) => route.body ?? route.query ?? storesReplies(route),
  },
  429: {
    name: "RateLimited",
    meaning: "Too many tries, or past a tenant's limit. Wait as long as `Retry-After` says.",
    appliesTo: (route) => route.body && ["public", "account", "publish"].includes(route.access),
  },
  503: {
    name: "Unavailable",
    meaning: "It can't be done just now. Wait as long as `Retry-After` says.",
    appliesTo: () => true,
  },
};

export function refusalRef(status: number): { $ref: string } {
  return { $ref: `#/components/responses/${REFUSALS[status]?.name}` };
}

const OTHER_NAMES: Partial<Record<PathKind, string>> = {
  profile: "The profile's name.",
  tenant: "The tenant's id, its slug or `external:ID`.",
  webhook: "The webhook's id or its code.",
};

function parametersOf(route: Route, describe: Describe): object[] {
  const { properties = {}, required = [] } = route.query ? describe(route.query) : {};
  const id = route.id && {
    name: "id",
    in: "path",
    description: OTHER_NAMES[route.id],
    required: true,
    schema: { type: "string", examples: [route.id === "profile" ? "legacy" : exampleId(route.id)] },
  };
  const query = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  const tenant = namesTenant(route) && {
    name: "Hookwright-Tenant",
    in: "header",
    description: `${OTHER_NAMES.tenant} A platform key or a session needs it; a tenant key doesn't.`,
    schema: { type: "string" },
  };
  const key = (route.access === "publish" || storesReplies(route)) && {
    name: "Idempotency-Key",
    in: "header",
    description: "Makes the request safe to repeat: the same key does nothing more, and gets the first answer.",
    schema: describe(idempotencyKey),
  };
  return [id, ...query, tenant, key].filter((parameter) => !!parameter);
}

function fileContent(mediaType: string): object {
  if (mediaType.startsWith("text/")) return { [mediaType]: { schema: { type: "string" } } };
  return { [mediaType]: BYTES["application/octet-stream"], ...BYTES };
}

function responsesOf(route: Route, describe: Describe): object {
  const content = route.file
    ? fileContent(route.file)
    : route.response && { "application/json": { schema: describe(route.response) } };
  const usual = content ? (route.status ?? 200) : 204;
  const words = { 200: "Done.", 201: "Made.", 202: "Accepted.", 204: "Done. There is no body." };
  const outcomes = Object.entries({ [usual]: words[usual], ...route.otherStatuses });
  const refusals = Object.entries(REFUSALS).filter(([, refusal]) => refusal.appliesTo(route));
  return {
    ...Object.fromEntries(refusals.map(([status]) => [status, refusalRef(Number(status))])),
    ...Object.fromEntries(outcomes.map(([status, description]) => [status, { description, content }])),
  };
}

function requestBodyOf(body: z.ZodType, example: object | undefined, describe: Describe): object {
  // An empty body is read as {}.
  return {
    required: !body.safeParse({}).success,
    content: { "application/json": { schema: describe(body), example } },
  };
}

function needsOf({ access, area }: Route): string {
  return `Needs ${WHO_MAY[access]}.${area ? ` It lies in the area \`${area}\`, which is open to ${WHO_HAS[area]}.` : ""}`;
}

export function operationOf(route: Route, tag: string, describe: Describe): object {
  return {
    operationId: route.name,
    tags: [tag],
    summary: route.summary,
    description: [route.description, needsOf(route)].filter(Boolean).join("\n\n"),
    security: SECURITY[route.access],
    "x-access": route.access,
    "x-area": route.area,
    parameters: parametersOf(route, describe),
    requestBody: route.body && requestBodyOf(route.body, EXAMPLE_BODIES[route.name], describe),
    responses: responsesOf(route, describe),
  };
}
