import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { hashPassword } from "@/lib/accounts/users/passwords";
import { parseJsonBody } from "@/lib/foundation/json/json-body";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";
import { createApi } from "./app";
import { EXAMPLE_BODIES } from "./openapi-examples";
import { API_ROOT, ROUTES } from "./route-table";

const app = useInstallation();
const ajv = new Ajv2020({ strict: false, validateFormats: false });
let document, operations;

beforeAll(async () => {
  document = await app.anonymous.get("/openapi.json");
  operations = Object.entries(document.paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
});

const named = (name) => operations.find(({ operationId }) => operationId === name);
const follow = (part) =>
  part.$ref
    ?.split("/")
    .slice(1)
    .reduce((parent, name) => parent[name], document) ?? part;
const schemaIn = (part) => follow(part).content?.["application/json"]?.schema;

const checks = new Map();
function problemsIn(value, schema) {
  if (!checks.has(schema)) checks.set(schema, ajv.compile({ allOf: [schema], components: document.components }));
  const check = checks.get(schema);
  return check(value) ? [] : check.errors;
}

test("the document is valid OpenAPI 3.1, and so is every schema and reference in it", async () => {
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  expect(document.openapi).toMatch(/^3\.1\./);
  const inOperations = operations.flatMap(({ parameters, requestBody = {}, responses }) => [
    ...parameters.map(({ schema }) => schema),
    ...[requestBody, ...Object.values(responses)].flatMap((part) => schemaIn(part) ?? []),
  ]);
  for (const schema of [...Object.values(document.components.schemas), ...inOperations]) {
    expect(ajv.validateSchema(schema), JSON.stringify(schema)).toBe(true);
  }
});

test("every path that the server answers is described, with its parameters, under a name of its own", () => {
  const served = createApi(app.services)
    .routes.filter(({ path }) => path.startsWith(API_ROOT))
    .flatMap(({ method, path }) => (method === "ALL" ? ["GET", "POST"] : [method]).map((each) => `${each} ${path}`));
  const described = operations.map(({ method, path }) => `${method} ${API_ROOT}${path}`);
  const shapes = (list) => list.map((line) => line.replace(/:\w+|\{\w+\}/g, "*")).sort();
  expect(shapes(described)).toEqual(shapes(served));

  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { path, parameters, tags } of operations) {
    const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `{${name}}`);
    expect(inPath, path).toEqual(path.match(/\{\w+\}/g) ?? []);
    expect(document.tags).toContainEqual({ name: tags[0] });
  }
});

test("a request's required fields are those that its route refuses to do without", () => {
  const missingIn = (schema) => [...new Set(schema.safeParse({}).error?.issues.map(({ path }) => path[0]))].sort();
  for (const { name, body, query = z.object({}) } of ROUTES) {
    const { parameters, requestBody } = named(name);
    const inQuery = parameters.filter((parameter) => parameter.in === "query" && parameter.required);
    expect(inQuery.map((parameter) => parameter.name).sort(), name).toEqual(missingIn(query));
    const { required = [], oneOf } = body ? follow(schemaIn(requestBody)) : {};
    if (body && !oneOf) expect(required.toSorted(), name).toEqual(missingIn(body));
  }
  expect(document.components.schemas.EventToPublish.required).toEqual(["type", "data"]);
});

test("a body that is required has an example, and route and document both accept each example", async () => {
  const needed = ROUTES.filter(({ name }) => named(name).requestBody?.required).map(({ name }) => name);
  expect(Object.keys(EXAMPLE_BODIES)).toEqual(expect.arrayContaining(needed));
  for (const [name, example] of Object.entries(EXAMPLE_BODIES)) {
    const route = ROUTES.find((each) => each.name === name);
    const body = await parseJsonBody("test", Buffer.from(JSON.stringify(example)), route.keepRaw);
    expect(route.body.safeParse(body).error, name).toBeUndefined();
    expect(problemsIn(example, schemaIn(named(name).requestBody)), name).toEqual([]);
  }
});

test("a change describes its idempotency header, a route its area, and a list its default limit", () => {
  const takesKey = (name) => named(name).parameters.some((parameter) => parameter.name === "Idempotency-Key");
  expect(["publishEvent", "publishBatch", "startReplay", "deleteWebhook"].filter((name) => !takesKey(name))).toEqual(
    [],
  );
  expect(["listEvents", "previewReplay", "resetPassword"].filter(takesKey)).toEqual([]);
  expect(named("listSources").description).toContain("area `sources`");
  expect(named("listEvents").parameters[0]).toMatchObject({ name: "limit", schema: { default: 50, maximum: 250 } });
});

test("real answers, refusals included, have a described status and the described shape", async () => {
  const tenant = await newTenant(app);
  const [owner, viewer] = [await tenant.signIn("OWNER", { isOperator: true }), await tenant.signIn("VIEWER")];
  await app.services.db.user.updateMany({ data: { passwordHash: await hashPassword("not the example's") } });
  const webhook = await tenant.api.post("/webhooks", { inbox: true });
  const delivery = await tenant.deliveryWhen(await tenant.publish(), { status: "SUCCESS" });
  const ids = { tenant: tenant.id, webhook: webhook.id, delivery: delivery.id, event: delivery.eventId };
  const statuses = new Set();

  for (const { name, method, path, id } of ROUTES) {
    const { responses, security } = named(name);
    const callers = { session: owner, apiKey: tenant.api, viewer, nobody: app.anonymous, noTenant: app.platform };
    // An inbox, since saving the example's URL would look its host up.
    const body = name === "createWebhook" ? { inbox: true } : EXAMPLE_BODIES[name];
    const query = name === "getLogo" ? "?digest=0" : "";
    const target = path.replace("{id}", (method !== "DELETE" && ids[id]) || "none") + query;
    for (const [kind, caller] of Object.entries(callers)) {
      const reply = await caller.request(method, target, body);
      const label = `${name} as ${kind}: ${reply.status}`;
      statuses.add(reply.status);
      expect(responses, label).toHaveProperty(String(reply.status));
      const schema = schemaIn(responses[reply.status]);
      if (schema) expect(problemsIn(reply.body, schema), label).toEqual([]);
      if (reply.status < 300 && security.length > 0) {
        expect(security, label).toContainEqual({ [caller.headers.cookie ? "session" : "apiKey"]: [] });
      }
    }
  }
  expect([...statuses]).toEqual(expect.arrayContaining([200, 201, 202, 400, 401, 403, 404, 409, 422]));
});

test("a client generator finds a name for each body, reply and form of a union, and nothing that it can't read", () => {
  const messages = operations.flatMap(({ requestBody = {}, responses }) => [requestBody, ...Object.values(responses)]);
  const members = [];
  JSON.stringify(document, (key, value) => (["anyOf", "oneOf"].includes(key) && members.push(...value), value));
  const needingNames = [...messages.flatMap((message) => schemaIn(message) ?? []), ...members];
  expect(needingNames.filter((schema) => schema.type === "object" || schema.enum)).toEqual([]);

  const nameOf = ({ $ref }) => $ref.split("/").at(-1);
  const { schemas } = document.components;
  expect([200, 202].map((status) => nameOf(schemaIn(named("publishBatch").responses[status])))).toEqual([
    "PublishBatchReply",
    "PublishBatchReply",
  ]);
  expect(nameOf(schemaIn(named("listWebhooks").responses[200]))).toBe("WebhookPage");
  expect(schemas.CreateAuthConfigBody.oneOf.map(nameOf)).toContain("CreateAuthConfigBodyApiKey");
  expect(nameOf(schemas.UpdateWebhookBody.properties.status)).toBe(nameOf(schemas.Webhook.properties.status));

  const isReadable = (mediaType) => /^(text\/|application\/(json|octet-stream)$)/.test(mediaType);
  expect(messages.filter(({ content }) => content && !Object.keys(content).some(isReadable))).toEqual([]);
  expect(members.filter((member) => !member.type && !member.$ref)).toEqual([]);
  expect(JSON.stringify(document)).not.toMatch(/\\p\{|"allOf"/i);
});
