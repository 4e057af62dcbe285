import { createHmac } from "node:crypto";
import { describe, expect, onTestFinished, test } from "vitest";
import { storeUrl } from "@/lib/foundation/encryption/stored-urls";
import { useInstallation } from "@/testing/installation";
import { startSample } from "@/testing/sample-receiver";
import { newTenant, storedId } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

const SIGNED = ["good_request", "raw_body", "wrong_signature", "stale_timestamp", "repeated_event", "response_time"];

// Each is the Node.js sample with one mistake: the check that should catch it, the right text, and the wrong text.
const MISTAKES = [
  ["raw_body", ".update(body)", ".update(JSON.stringify(JSON.parse(body)))"],
  ["wrong_signature", "if (!isGenuine)", "if (false)"],
  ["wrong_signature", 'return [401, "wrong signature"]', 'throw new Error("wrong signature")'],
  ["stale_timestamp", "> TOLERANCE)", "> Infinity)"],
  ["repeated_nonce", "if (nonces.has(nonce))", "if (false)"],
  ["repeated_event", '[200, "already received"]', '[409, "already received"]'],
];

async function setUp(fields, answer?) {
  const tenant = await newTenant(app);
  const { webhook, receiver } = await tenant.addWebhook(fields, answer);
  async function runSample(change = (code) => code) {
    const [sample] = (await tenant.api.get(`/webhooks/${webhook.id}/samples`)).data;
    const WEBHOOK_SECRET = webhook.secret ?? (await tenant.api.post("/automation-secret/rotate")).secret;
    receiver.answerWith((await startSample({ ...sample, code: change(sample.code) }, { WEBHOOK_SECRET })).proxy);
  }
  return {
    ...tenant,
    webhook,
    receiver,
    runSample,
    checkUp: () => tenant.api.post(`/webhooks/${webhook.id}/check-up`),
  };
}

const named = (report, result) => report.checks.filter((check) => check.result === result).map(({ name }) => name);

describe.each(["standard", "plugin", "automation", "callback"])("with the %s profile", (profile) => {
  const all = profile === "plugin" ? SIGNED.toSpliced(4, 0, "repeated_nonce") : SIGNED;

  test("the sample passes", async () => {
    const { runSample, checkUp, receiver } = await setUp({ profile });
    await runSample();
    const report = await checkUp();
    expect([report.passed, named(report, "passed")]).toEqual([true, all]);
    expect(report.checks.slice(0, -1).map(({ execution }) => execution.requestBody)).toEqual(
      receiver.requests.map(({ body }) => body.toString()),
    );
  });

  test.each(MISTAKES.filter(([name]) => all.includes(name)))(
    "%s alone misses when %s becomes %s",
    async (name, right, wrong) => {
      const { runSample, checkUp } = await setUp({ profile });
      await runSample((code) => code.replace(right, wrong));
      const report = await checkUp();
      expect([report.passed, named(report, "missed")]).toEqual([false, [name]]);
      expect(named(report, "passed")).toEqual(all.filter((each) => each !== name));
      expect(report.checks.filter(({ fix }) => fix).map((check) => check.name)).toEqual([name]);
    },
  );
});

test("a slow receiver misses the time alone, and an unsigned profile has no signature checks", async () => {
  const { checkUp } = await setUp({ profile: "partner", timeoutSeconds: 60 }, (_, response) =>
    setTimeout(() => response.end(), 3100),
  );
  const report = await checkUp();
  expect([named(report, "passed"), named(report, "missed")]).toEqual([
    ["good_request", "repeated_event"],
    ["response_time"],
  ]);
});

describe("with auth configs", () => {
  const AUTH_CONFIGS = [
    { type: "API_KEY", value: "Token sk_live_0123abcd", location: { in: "HEADER", name: "X-Key" } },
    { type: "API_KEY", value: "!?", location: { in: "QUERY", name: "key" } },
    { type: "BASIC", username: "acme", password: "open sesame" },
    { type: "HMAC", value: "mac-key", location: { in: "HEADER", name: "X-Mac", prefix: "sha256=" } },
  ];
  const FINDINGS = [
    "API key in the X-Key header",
    "API key in the key parameter",
    "password in the Authorization header",
    "HMAC in the X-Mac header",
  ].map((secret) => `Your receiver accepts a wrong ${secret}.`);
  const keyIn = (url) => new URLSearchParams(url.split("?")[1]).get("key");
  const pairIn = ({ authorization }) => atob(authorization.slice(6));
  const macOf = (body) => `sha256=${createHmac("sha256", "mac-key").update(body).digest("hex")}`;
  const VERIFIES = [
    ({ headers }) => headers["x-key"] === "Token sk_live_0123abcd",
    ({ url }) => keyIn(url) === "!?",
    ({ headers }) => pairIn(headers) === "acme:open sesame",
    ({ headers, body }) => headers["x-mac"] === macOf(body),
  ];
  const LOOKS_ONLY = [
    ({ headers }) => /^Token sk_live_[0-9a-f]{8}$/.test(headers["x-key"]),
    ({ url }) => keyIn(url),
    ({ headers }) => pairIn(headers).startsWith("acme:"),
    ({ headers }) => /^sha256=[0-9a-f]{64}$/.test(headers["x-mac"]),
  ];

  async function setUpWith(profile, authConfigs = AUTH_CONFIGS) {
    const { api, webhook, receiver, checkUp } = await setUp({ profile });
    const made = await Promise.all(
      authConfigs.map((fields, n) => api.post("/auth-configs", { name: `a${n}`, ...fields })),
    );
    await api.patch(`/webhooks/${webhook.id}`, { authConfigIds: made.map(({ id }) => id) });
    return (rules) => {
      receiver.answerWith((request, response) =>
        response.writeHead(rules.every((rule) => rule(request)) ? 200 : 401).end(),
      );
      return checkUp();
    };
  }
  const missedIn = ({ checks }) =>
    checks
      .filter(({ name, result }) => name === "wrong_credential" && result === "missed")
      .map(({ finding }) => finding);

  test.each(["partner", "standard"])("a %s receiver misses each one that it doesn't verify", async (profile) => {
    const checkUpWith = await setUpWith(profile);
    const report = await checkUpWith([]);
    expect([report.passed, missedIn(report)]).toEqual([false, FINDINGS]);
    for (const [n, finding] of FINDINGS.entries()) {
      expect(missedIn(await checkUpWith(VERIFIES.with(n, LOOKS_ONLY[n])))).toEqual([finding]);
    }
    const verified = await checkUpWith(VERIFIES);
    expect([verified.passed, missedIn(verified)]).toEqual([profile === "partner", []]);
  });

  test.each(["", "X"])("beside the password %j, the user name is the key", async (password) => {
    const checkUpWith = await setUpWith("partner", [{ type: "BASIC", username: "key_123", password }]);
    expect((await checkUpWith([({ headers }) => pairIn(headers).startsWith("key_123:")])).passed).toBe(true);
  });
});

test("with no signature and no auth config, a receiver can't pass", async () => {
  const report = await (await setUp({ profile: "partner" })).checkUp();
  expect([report.passed, named(report, "inconclusive")]).toEqual([false, ["wrong_credential"]]);
});

test.each([408, 425, 429])("%i is neither a refusal nor a miss", async (status) => {
  const { checkUp, receiver } = await setUp({}, (_, response) =>
    response.writeHead(receiver.requests.length === 1 ? 200 : status).end(),
  );
  const report = await checkUp();
  expect([report.passed, named(report, "inconclusive")]).toEqual([false, SIGNED.slice(1, -1)]);
  expect(report.checks[2].finding).toContain(String(status));
  expect(named(await checkUp(), "inconclusive")).toEqual(SIGNED);
});

test("an answer is awaited for as long as the webhook's timeout", { timeout: 60_000 }, async () => {
  const { checkUp, receiver } = await setUp({ profile: "partner" }, (_, response) =>
    setTimeout(() => response.end(), receiver.requests.length === 1 ? 20_500 : 0),
  );
  expect(named(await checkUp(), "missed")).toEqual(["response_time"]);
});

describe("beside deliveries and another check-up", () => {
  async function sendAll(fields, answer) {
    const worker = await app.addWorker();
    onTestFinished(worker.stop);
    const { api, receiver, checkUp } = await setUp(fields, answer);
    await api.post("/events/batch", { events: Array(20).fill({ type: "order.created", data: {} }) });
    await receiver.waitFor(1);
    await Promise.all([checkUp(), checkUp()]);
    return receiver.waitFor(30);
  }

  test("the rate limit holds", async () => {
    const times = (await sendAll({ rateLimitPerSecond: 5 }, 200)).map(({ receivedAt }) => receivedAt.getTime());
    // Arrivals can bunch, so it is judged over two seconds' worth of requests.
    expect(Math.min(...times.slice(10).map((time, n) => time - times[n]))).toBeGreaterThan(1500);
  });

  test.each([{ maxConcurrency: 1 }, { ordered: true }])("%j holds", async (fields) => {
    let [open, most] = [0, 0];
    const requests = await sendAll(fields, (_, response) => {
      most = Math.max(most, ++open);
      setTimeout(() => (open--, response.end()), 60);
    });
    expect([most, requests.length]).toEqual([1, 30]);
  });

  test("one that died holds up neither for long", async () => {
    const worker = await app.addWorker();
    onTestFinished(worker.stop);
    const { webhook, receiver, publish, checkUp } = await setUp({});
    const [{ until }] = await app.sql(
      "update hookwright.webhook_lane set reserved_until = now() + interval '1 second' where webhook_id = $1 returning reserved_until as until",
      storedId("webhook", webhook.id),
    );
    await publish();
    const [{ receivedAt }] = await receiver.waitFor(1);
    expect(receivedAt.getTime()).toBeGreaterThanOrEqual(until.getTime());
    expect(named(await checkUp(), "passed")).toContain("good_request");
  });
});

test.each([401, 500, 302])("answering %i to everything passes nothing", async (status) => {
  const { checkUp, receiver } = await setUp({}, status);
  const report = await checkUp();
  expect([named(report, "missed"), named(report, "inconclusive")]).toEqual([["good_request"], SIGNED.slice(1)]);
  expect(receiver.requests).toHaveLength(1);
});

test("silence is no refusal, and a receiver that never answers is given up on", async () => {
  const { checkUp, receiver } = await setUp({}, (_, response) =>
    receiver.requests.length <= 2 ? response.end() : response.destroy(),
  );
  expect(named(await checkUp(), "missed")).toEqual(["wrong_signature", "stale_timestamp", "repeated_event"]);
  const hanging = await setUp({ timeoutSeconds: 1 }, () => {});
  expect(named(await hanging.checkUp(), "missed")).toEqual(["good_request", "response_time"]);
});

test("during an overlap, only the good request falls back to the older secret", async () => {
  const { api, webhook, receiver, runSample, checkUp } = await setUp({ profile: "plugin" });
  await runSample();
  await api.post(`/webhooks/${webhook.id}/rotate-secret`);
  const report = await checkUp();
  expect(report.passed).toBe(true);
  expect(report.checks[0].finding).toMatch(/older secret/);
  expect(receiver.requests).toHaveLength(7);
});

test("every request carries the credentials, which an echo doesn't give away, and nothing is stored", async () => {
  const { api, webhook, receiver, checkUp } = await setUp(
    { profile: "automation", status: "PAUSED", headers: { "X-Token": "made-up-token" } },
    ({ headers }, response) => response.end(JSON.stringify(headers)),
  );
  const report = JSON.stringify(await checkUp());
  expect(receiver.requests.map(({ headers }) => headers["x-token"])).toEqual(Array(5).fill("made-up-token"));
  expect(report).toContain("x-token");
  expect(report).not.toContain("made-up-token");
  for (const { headers } of receiver.requests) expect(report).not.toContain(headers["x-hookwright-signature"]);
  expect([(await api.get("/events")).data, (await api.get("/deliveries")).data]).toEqual([[], []]);
  expect(await api.get(`/webhooks/${webhook.id}`)).toMatchObject({ status: "PAUSED", health: { state: "unused" } });
});

test("the webhook's limits on bodies hold", async () => {
  const unstored = await setUp({ storeResponse: false }, (_, response) => response.end("private words"));
  expect(JSON.stringify(await unstored.checkUp())).not.toContain("private words");
  const tiny = await setUp({ maxBodyBytes: 10 });
  expect((await tiny.checkUp()).checks[0].execution.error).toBe("body_too_large");
  expect(tiny.receiver.requests).toEqual([]);
});

test("a test inbox that answers 200 to everything is reported as such", async () => {
  const { api } = await newTenant(app);
  const { id } = await api.post("/webhooks", { inbox: true });
  const report = await api.post(`/webhooks/${id}/check-up`);
  expect(named(report, "missed")).toEqual(["wrong_signature", "stale_timestamp"]);
  expect(report.checks[2]).toMatchObject({ finding: "The test inbox accepts a forged signature." });
  const { requests } = await api.get(`/webhooks/${id}/inbox`);
  expect(requests.map(({ signature }) => signature).reverse()).toEqual(["valid", "valid", "invalid", "stale", "valid"]);
});

describe("where loopback isn't allowed", () => {
  const strict = useInstallation({ workers: 0, settings: { allowCidrs: [] } });

  test("a saved URL that now leads there is blocked", async () => {
    const { receiver } = await setUp({});
    const { api, id: tenantId } = await newTenant(strict);
    const { id } = await api.post("/webhooks", { inbox: true });
    await strict.sql("delete from hookwright.test_inbox");
    const { db, keyring } = strict.services;
    const url = await storeUrl(db, keyring, storedId("tenant", tenantId), `https://localhost:${receiver.port}/`);
    await strict.sql("update hookwright.tenant_webhook set url_id = $1", url.id);
    expect((await api.post(`/webhooks/${id}/check-up`)).checks[0].execution.error).toBe("blocked_private_address");
    for (let round = 0; round < 3; round++) {
      expect((await api.post("/webhooks/test-signature", { webhookId: id })).error).toBe("blocked_private_address");
    }
    expect(receiver.requests).toEqual([]);
  });
});
