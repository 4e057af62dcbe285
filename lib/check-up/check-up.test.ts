import { describe, expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { startSample } from "@/testing/sample-receiver";
import { newTenant } from "@/testing/tenant";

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
    const { api } = await newTenant(strict);
    const { id } = await api.post("/webhooks", { inbox: true });
    await strict.sql("delete from hookwright.test_inbox");
    await strict.sql("update hookwright.tenant_webhook set url = $1", `https://localhost:${receiver.port}/`);
    expect((await api.post(`/webhooks/${id}/check-up`)).checks[0].execution.error).toBe("blocked_private_address");
    for (let round = 0; round < 3; round++) {
      expect((await api.post("/webhooks/test-signature", { webhookId: id })).error).toBe("blocked_private_address");
    }
    expect(receiver.requests).toEqual([]);
  });
});
