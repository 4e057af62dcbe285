import { describe, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { storedText } from "@/testing/stored-text";
import { newTenant } from "@/testing/tenant";

// No worker runs, so none of these addresses is ever connected to. They are literals, so none is looked up either.
const app = useInstallation({ workers: 0 });
const url = "https://127.0.0.1/hook";

async function refusal(reply) {
  const { status, body } = await reply;
  return [status, Object.keys(body.error?.fields ?? {}).sort()];
}

describe("making a webhook", () => {
  test.each([
    ["standard", 15, "STANDARD", true, /^whsec_[A-Za-z0-9+/]{43}=$/],
    ["plugin", 15, "PLUGIN", true, /^[\w-]{86}$/],
    ["automation", 10, "AUTOMATION", true, /^undefined$/],
    ["callback", 10, "CALLBACK", false, /^whsec_[0-9a-f]{64}$/],
    ["partner", 30, "EXPONENTIAL_BACKOFF", true, /^undefined$/],
  ])("%s brings its defaults", async (profile, timeoutSeconds, retryPolicy, storeResponse, secret) => {
    const { api } = await newTenant(app, { defaultProfile: profile, brand: "Acme" });
    const reply = await api.request("POST", "/webhooks", { url });
    expect(reply.status).toBe(201);
    expect(reply.body).toMatchObject({ profile, timeoutSeconds, retryPolicy, storeResponse, brand: "Acme" });
    expect(reply.body).toMatchObject({ events: ["*"], status: "ENABLED", maxBodyBytes: 1_048_576, maxConcurrency: 16 });
    expect(String(reply.body.secret)).toMatch(secret);
  });

  test("its secret and header values are in no later reply and nowhere in the database", async () => {
    const { api } = await newTenant(app);
    const { id, secret } = await api.post("/webhooks", { url, headers: { "X-Token": "marked-header" } });
    const later =
      JSON.stringify([await api.get(`/webhooks/${id}`), await api.get("/webhooks")]) + (await storedText(app));
    expect(later).toContain(`"secretPrefix":"${secret.slice(0, 12)}"`);
    expect(later).not.toContain(secret.slice(0, 13));
    expect(later).not.toContain("marked-header");
  });

  test("what was pasted or typed in another case works as the clean text does", async () => {
    const { api } = await newTenant(app);
    const secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
    const webhook = await api.post("/webhooks", {
      url: ` ${url}\r\n`,
      secret: `${secret}\n`,
      profile: "Standard ",
      status: "paused",
    });
    expect(webhook).toMatchObject({ url, secret, profile: "standard", status: "PAUSED" });
    expect((await api.get(`/webhooks/${webhook.id.toLowerCase()}`)).id).toBe(webhook.id);
  });

  test.each([
    [{ url: undefined }, ["url"]],
    [{ url: "http://127.0.0.1/" }, ["url"]],
    [{ url: "https://user:pw@127.0.0.1/" }, ["url"]],
    [{ url: "https://10.0.0.1/" }, ["url"]],
    [{ url: "https://[::ffff:169.254.169.254]/" }, ["url"]],
    [{ url: `${url}?${"a".repeat(2048)}` }, ["url"]],
    [{ inbox: true }, ["url"]],
    [{ url: undefined, inbox: true, headers: { "X-A": "b" } }, ["headers"]],
    [{ description: "x\0y" }, ["description"]],
    [{ headers: { "X-City": "Łódź", "X-Two": "a\r\nb" } }, ["headers.X-City", "headers.X-Two"]],
    [{ headers: { host: "a", "Content-Length": "1" } }, ["headers.Content-Length", "headers.host"]],
    [{ headers: { "Webhook-Signature": "a" } }, ["headers"]],
    [{ headers: { "X-A": "1", "x-a": "2" } }, ["headers"]],
    [{ maxRetries: 2, retryDelays: [5] }, ["maxRetries", "retryDelays"]],
    [{ retryPolicy: "CUSTOM" }, ["retryDelays"]],
    [{ retryPolicy: "CUSTOM", retryDelays: [0, 604_801] }, ["retryDelays.0", "retryDelays.1"]],
    [
      { timeoutSeconds: 61, maxConcurrency: 0, maxBodyBytes: 6_291_457 },
      ["maxBodyBytes", "maxConcurrency", "timeoutSeconds"],
    ],
    [{ code: "a b", brand: "A_B", events: ["a.*.b"] }, ["brand", "code", "events.0"]],
    [{ secret: "short" }, ["secret"]],
    [{ profile: "partner", secret: "long-enough-for-any-profile" }, ["secret"]],
    [{ authConfigIds: ["auth_01KDQ3V5B8M2W7X4T9RZC6HNFA"] }, ["authConfigIds.0"]],
    [{ timeout: 5 }, ["timeout"]],
    [{ url: "https://10.0.0.1/", timeoutSeconds: 0, maxRetries: 1 }, ["maxRetries", "timeoutSeconds", "url"]],
  ])("%j is refused, naming %j", async (fields, named) => {
    const { api } = await newTenant(app);
    expect(await refusal(api.request("POST", "/webhooks", { url, ...fields }))).toEqual([422, named]);
    expect((await api.get("/webhooks")).data).toEqual([]);
  });

  test("a code is taken once in a tenant, whatever its case, until that webhook is deleted", async () => {
    const { api } = await newTenant(app);
    const replies = await Promise.all(
      ["crm", "CRM", "crm"].map((code) => api.request("POST", "/webhooks", { url, code })),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([201, 409, 409]);
    await api.delete(`/webhooks/${replies.find(({ status }) => status === 201).body.id}`);
    expect((await api.post("/webhooks", { url, code: "crm" })).code).toBe("crm");
  });
});

describe("changing a webhook", () => {
  test("leaves the other fields alone, and drops the retry fields of the old policy", async () => {
    const { api } = await newTenant(app);
    const { id } = await api.post("/webhooks", { url, description: "CRM", retryPolicy: "IMMEDIATE", maxRetries: 7 });
    expect(await api.patch(`/webhooks/${id}`, { ordered: true })).toMatchObject({
      description: "CRM",
      maxRetries: 7,
      ordered: true,
    });
    expect(await api.patch(`/webhooks/${id}`, { retryPolicy: "PLUGIN" })).toMatchObject({
      maxRetries: null,
      retryDelays: null,
    });
    expect(await refusal(api.request("PATCH", `/webhooks/${id}`, { profile: "unknown" }))).toEqual([422, ["profile"]]);
  });

  test("can't give a test inbox credentials, or copy its address into a URL", async () => {
    const { api } = await newTenant(app);
    const inbox = await api.post("/webhooks", { inbox: true });
    const { id } = await api.post("/auth-configs", { name: "Basic", type: "BASIC", username: "a", password: "b" });
    expect(await refusal(api.request("PATCH", `/webhooks/${inbox.id}`, { authConfigIds: [id] }))).toEqual([
      422,
      ["authConfigIds"],
    ]);
    expect(await refusal(api.request("POST", "/webhooks", { url: inbox.url }))).toEqual([422, ["url"]]);
    expect(await api.patch(`/webhooks/${inbox.id}`, { url })).toMatchObject({ url, inbox: false });
  });
});

test("the list pages newest first, and searches for text as text", async () => {
  const { api } = await newTenant(app);
  for (const description of ["100% sure", "second", "third"]) await api.post("/webhooks", { url, description });
  const first = await api.get("/webhooks?limit=2");
  const second = await api.get(`/webhooks?limit=2&cursor=${first.nextCursor}`);

  expect([...first.data, ...second.data].map(({ description }) => description)).toEqual([
    "third",
    "second",
    "100% sure",
  ]);
  expect(second.nextCursor).toBeNull();
  expect((await api.get("/webhooks?search=%25")).data).toHaveLength(1);
  expect(await refusal(api.request("GET", "/webhooks?search=x%00y"))).toEqual([422, ["search"]]);
  expect(await refusal(api.request("GET", "/webhooks?limit=251&cursor=x"))).toEqual([422, ["cursor", "limit"]]);
});
