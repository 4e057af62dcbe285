import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { describe, expect, test, vi } from "vitest";
import { publicId } from "@/lib/foundation/ids/public-id";
import { newId } from "@/lib/foundation/ids/ulid";
import { buildBody } from "@/lib/wire/body";
import { PROFILES } from "@/lib/wire/profiles/built-in";
import { buildRequest } from "@/lib/wire/request";
import { generateSecret } from "@/lib/wire/secret-formats";
import { useInstallation } from "@/testing/installation";
import { launchSample, startSample } from "@/testing/sample-receiver";
import { newTenant, POLLING } from "@/testing/tenant";
import { SAMPLE_LANGUAGES } from "./receiver-samples";

// .ci/run installs the other four languages, and sets this.
const LANGUAGES = process.env.TEST_ALL_SAMPLES ? SAMPLE_LANGUAGES : ["node"];
const BRAND = "Acme-Labs";
const NAMES = {
  standard: { id: "webhook-id", timestamp: "webhook-timestamp", signature: "webhook-signature" },
  plugin: { id: "X-Acme-Labs-Event-Id", timestamp: "X-Acme-Labs-Timestamp", signature: "X-Acme-Labs-Signature" },
  automation: {
    id: "X-Acme-Labs-Delivery-Id",
    timestamp: "X-Acme-Labs-Timestamp",
    signature: "X-Acme-Labs-Signature-V2",
  },
  callback: { id: "Acme-Labs-Event-Id", timestamp: "Acme-Labs-Signature", signature: "Acme-Labs-Signature" },
};
const NONCE = "X-Acme-Labs-Nonce";

// What a reader might write in the two functions: a save that fails on a first attempt, and work that takes an hour.
const OWN_CODE = {
  node: ['if (_event.attempt === 1) throw new Error("down");', "await new Promise((done) => setTimeout(done, 3.6e6));"],
  python: ['assert event["attempt"] > 1', "time.sleep(3600)"],
  go: ['if strings.Contains(string(event), `"attempt":1`) { return errors.New("down") }', "time.Sleep(time.Hour)"],
  ruby: ['raise "down" if event["attempt"] == 1', "sleep 3600"],
  php: ['if ($event["attempt"] === 1) throw new Exception("down");', "sleep(3600);"],
};

const app = useInstallation();

async function setUp(language, profile) {
  const tenant = await newTenant(app, { brand: BRAND });
  const { webhook, receiver } = await tenant.addWebhook({ profile });
  const secret = webhook.secret ?? (await tenant.api.post("/automation-secret/rotate")).secret;
  const sample = (await tenant.api.get(`/webhooks/${webhook.id}/samples`)).data.find(
    (each) => each.language === language,
  );

  /** A request as the sender builds it. */
  function signed({ age = 0, data = '{"n":1}', ...changes } = {}) {
    const [id, now] = [newId(), new Date(Date.now() - age * 1000)];
    const event = { id: publicId("event", id), type: "a.b", occurredAt: now, apiVersion: "1", data: Buffer.from(data) };
    const ids = { deliveryId: publicId("delivery", id), executionId: publicId("execution", id) };
    const input = {
      profile: PROFILES[profile],
      brand: BRAND,
      url: "",
      event,
      ...ids,
      attempt: 1,
      secrets: [secret],
      now,
      ...changes,
    };
    const { headers, body } = buildRequest({
      ...input,
      body: buildBody(input.profile, input),
      credentials: [],
      headers: {},
    });
    return { headers, body, again: () => signed({ deliveryId: ids.deliveryId, event, attempt: 2 }) };
  }
  return { ...tenant, webhook, receiver, secret, sample, signed };
}

function withHeader(request, name, value) {
  const { [name]: _, ...others } = request.headers;
  return { ...request, headers: value === undefined ? others : { ...others, [name]: value } };
}

/** Sends the body only when asked to, because a server that refuses it unread may reset the connection. */
function statusForOversized(port, sendsBody) {
  const size = 6 * 1024 * 1024 + 1;
  return new Promise((resolve, reject) => {
    const socket = connect(port, "127.0.0.1").on("error", reject);
    socket.write(
      `POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${size}\r\n\r\n${sendsBody ? "x".repeat(size) : ""}`,
    );
    socket.once("data", (answer) => {
      resolve(Number(answer.toString().split(" ")[1]));
      socket.destroy();
    });
  });
}

test("the API gives the files themselves, with only the profile and brand changed", async () => {
  const { api, webhook, addWebhook } = await setUp("node", "callback");
  const { data } = await api.get(`/webhooks/${webhook.id}/samples`);
  expect(data.map(({ language }) => language)).toEqual(SAMPLE_LANGUAGES);
  for (const { fileName, code } of data) {
    const original = readFileSync(`examples/receivers/${fileName}`, "utf8");
    expect(code).toBe(original.replace('"standard"', '"callback"').replace('"Hookwright"', '"Acme-Labs"'));
  }
  const unsigned = await addWebhook({ profile: "partner" });
  expect(await api.get(`/webhooks/${unsigned.webhook.id}/samples`)).toEqual({ data: [] });
});

describe.each(LANGUAGES)("the %s sample", (language) => {
  test.each(Object.keys(NAMES))("takes good %s requests once, and refuses bad ones", async (profile) => {
    const { api, webhook, receiver, secret, sample, signed, deliveryWhen, publish } = await setUp(language, profile);
    const names = NAMES[profile];
    const WEBHOOK_SECRET = ` ${generateSecret(PROFILES[profile])}  ${secret}\r\n`;
    const running = await startSample(sample, { WEBHOOK_SECRET, WEBHOOK_TOLERANCE: "0" });
    const { post } = running;
    receiver.answerWith(running.proxy);

    const text = '{"type":"a.b","data":{ "id":9007199254740993,\n"é":"\\u00e9\\u0000 😀", "p":5.0 }}';
    const { id: eventId, deliveries } = await api.post("/events", text);
    await deliveryWhen(deliveries[0].id, { status: "SUCCESS", attempts: 1 });
    await api.post(`/deliveries/${deliveries[0].id}/replay`);
    await deliveryWhen(deliveries[0].id, { status: "SUCCESS", attempts: 2 });

    const changed = (name, change) => {
      const request = signed();
      return withHeader(request, name, change(request.headers[name]));
    };
    const tampered = signed();
    tampered.body[tampered.body.lastIndexOf("1")] += 1;
    expect(await post(tampered)).toBe(401);
    expect(await post(signed({ secrets: [generateSecret(PROFILES[profile])] }))).toBe(401);
    expect(await post(signed({ age: 310 }))).toBe(400);
    expect(await post(signed({ age: -330 }))).toBe(400);
    expect(await post(changed(names.timestamp, (value) => value.replace(/\d+/, (time) => time - 1)))).toBe(401);
    expect(await post(changed(names.signature, (value) => value.replace(/v1|sha256/, "v0")))).toBe(401);
    expect(await post(changed(names.signature, (value) => value.slice(0, -2)))).toBe(401);
    expect(await post(changed(names.signature, (value) => `${value.slice(0, -1)}é`))).toBe(401);
    expect(await post(signed({ data: "{" }))).toBe(400);
    if (profile !== "automation") {
      expect(await post(changed(names.id, () => "evt_other"))).toBe(profile === "standard" ? 401 : 400);
    }
    for (const name of [...Object.values(names), ...(profile === "plugin" ? [NONCE] : [])]) {
      for (const value of [undefined, "", "é²ÿ", "../x", "t=,v1=", "t=²,v1,", "1e9 NaN", "9".repeat(5000)]) {
        expect([400, 401], `${name}: ${value}`).toContain(await post(changed(name, () => value)));
      }
    }

    const late = signed({ age: 200, data: "null" });
    expect(await post(late)).toBe(200);
    const taken = [profile === "automation" ? deliveries[0].id : eventId, late.headers[names.id]];
    await vi.waitFor(() => expect(running.ids("processed").sort()).toEqual(taken), POLLING);
    expect(running.ids("saved")).toEqual(taken);

    const checkUp = () => api.post(`/webhooks/${webhook.id}/check-up`);
    expect((await checkUp()).checks.filter(({ result }) => result !== "passed")).toEqual([]);
    if (profile === "automation") return;
    await api.post(`/webhooks/${webhook.id}/rotate-secret`);
    await deliveryWhen(await publish(), { status: "SUCCESS", attempts: 1 });
    expect((await checkUp()).checks.filter(({ result }) => result !== "passed")).toEqual([]);
  });

  test("lets one of twenty requests with one nonce in, and saves one of twenty repeats", async () => {
    const { sample, secret, signed } = await setUp(language, "plugin");
    const { post, ids, port } = await startSample(sample, { WEBHOOK_SECRET: secret });
    const twenty = (make) => Promise.all(Array.from({ length: 20 }, () => post(make())));

    expect(await post(withHeader(signed({ secrets: [generateSecret(PROFILES.plugin)] }), NONCE, "nonce_1"))).toBe(401);
    expect((await twenty(() => withHeader(signed(), NONCE, "nonce_1"))).sort()).toEqual([200, ...Array(19).fill(409)]);
    expect(await twenty(signed().again)).toEqual(Array(20).fill(200));

    expect(await statusForOversized(port, ["go", "php"].includes(language))).toBe(413);
    const largest = signed({ data: JSON.stringify("x".repeat(6 * 1024 * 1024 - 200)) });
    expect(await post(largest)).toBe(200);
    await vi.waitFor(() => expect(ids("saved")).toContain(largest.headers[NAMES.plugin.id]), POLLING);
    expect(ids("saved")).toHaveLength(3);
  });

  test("takes the retry of an event that it failed to save, and answers before slow work", async () => {
    const { sample, secret, signed } = await setUp(language, "callback");
    const [failure, slowness] = OWN_CODE[language];
    const code = sample.code
      .replace(/^(\s*).*\(?["`]saved\b/m, (line, indent) => `${indent}${failure}\n${line}`)
      .replace(/^(\s*).*\(?["`]processed\b/m, (line, indent) => `${indent}${slowness}\n${line}`);
    const { post, ids } = await startSample({ ...sample, code }, { WEBHOOK_SECRET: secret, WEBHOOK_TOLERANCE: "60" });

    expect(await post(signed({ age: 100 }))).toBe(400);
    const request = signed();
    expect(await post(request)).toBe(500);
    expect(await post(request.again())).toBe(200);
    await vi.waitFor(() => expect(ids("saved")).toEqual([request.headers[NAMES.callback.id]]), POLLING);
    expect(ids("processed")).toEqual([]);
  });

  test("refuses to start without a usable secret or profile", async () => {
    const { sample, secret } = await setUp(language, "standard");
    for (const env of [
      { WEBHOOK_SECRET: " " },
      { WEBHOOK_SECRET: "whsec_" },
      { WEBHOOK_SECRET: `${secret} whsec_${"!".repeat(44)}` },
      { WEBHOOK_SECRET: secret, WEBHOOK_PROFILE: "partner" },
    ]) {
      const { ended, output } = await launchSample(sample, env);
      expect(await ended).toBe(1);
      expect(output()).toContain(env.WEBHOOK_PROFILE ? "Set WEBHOOK_PROFILE" : "Set WEBHOOK_SECRET");
    }
  });
});
