import { createHmac } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { verifiers } from "@/testing/verifiers";
import { buildBody } from "./body";
import { maskResponse } from "./masking";
import { PROFILES } from "./profiles/built-in";
import { buildRequest, type OutboundRequest, type RequestInput } from "./request";
import { generateSecret } from "./secret-formats";
import { verifyRequest } from "./verify";

const PROFILE_NAMES = ["standard", "plugin", "automation", "callback", "partner"];
const ULID = "01JB0000000000000000000000";
const DATA = '{"id":9007199254740993, "zz":1,"10":2,"p":5.0,"a":"x\\u0000y","city":"Łódź"}';
const event = {
  id: `evt_${ULID}`,
  type: "job.done",
  occurredAt: new Date("2026-09-01T12:00:00.750Z"),
  apiVersion: "2026-09-01",
  data: Buffer.from(DATA),
};

function build(profile, input: Partial<RequestInput> = {}) {
  const facts = {
    profile: PROFILES[profile],
    brand: "Acme",
    url: "https://example.com/in",
    event,
    deliveryId: `dlv_${ULID}`,
    executionId: `exe_${ULID}`,
    attempt: 3,
    secrets: profile === "partner" ? [] : [generateSecret(PROFILES[profile])],
    credentials: [],
    headers: {},
    now: new Date(),
    ...input,
  };
  return buildRequest({ ...facts, body: buildBody(facts.profile, facts) });
}

function verify(profile, request: OutboundRequest, secrets: string[], now = new Date()) {
  const headers = Object.fromEntries(new Headers(request.headers));
  return verifyRequest({ profile: PROFILES[profile], brand: "Acme", headers, body: request.body, secrets, now });
}

describe.each(["standard", "plugin", "automation", "callback"] as const)("a %s request", (profile) => {
  const [secret, older, stranger] = [
    generateSecret(PROFILES[profile]),
    generateSecret(PROFILES[profile]),
    generateSecret(PROFILES[profile]),
  ];
  const signed = (input = {}) => build(profile, { secrets: [secret], ...input });

  test("verifies with its secret and no other", () => {
    expect(() => verifiers[profile](signed(), secret, "Acme")).not.toThrow();
    expect(() => verifiers[profile](signed(), stranger, "Acme")).toThrow(/signature/i);
    expect(verify(profile, signed(), [stranger, secret])).toBe("valid");
    expect(verify(profile, signed(), [stranger])).toBe("invalid");
  });

  test("fails once a byte has changed", () => {
    const request = signed();
    request.body = Buffer.from(request.body.toString().replace("5.0", "5.1"));
    expect(() => verifiers[profile](request, secret, "Acme")).toThrow(/signature/i);
    expect(verify(profile, request, [secret])).toBe("invalid");
  });

  test("is signed with every live secret that it has room for", () => {
    const request = signed({ secrets: [secret, older] });
    const withOlder = () => verifiers[profile](request, older, "Acme");
    expect(() => verifiers[profile](request, secret, "Acme")).not.toThrow();
    if (profile === "standard" || profile === "callback") expect(withOlder).not.toThrow();
    else expect(withOlder).toThrow(/signature/i);
  });

  test("goes stale after 300 s, either way", () => {
    const now = new Date();
    const at = (seconds: number) => verify(profile, signed({ now }), [secret], new Date(+now + seconds * 1000));
    expect([-301, -300, 300, 301].map(at)).toEqual(["stale", "valid", "valid", "stale"]);
  });

  test("is invalid with no headers, or with a short signature", () => {
    expect(verify(profile, { ...signed(), headers: {} }, [secret])).toBe("invalid");
    const request = signed();
    for (const [name, value] of Object.entries(request.headers)) {
      if (/signature/i.test(name)) request.headers[name] = value.slice(0, -2);
    }
    expect(verify(profile, request, [secret])).toBe("invalid");
  });
});

test("a partner request is unsigned", () => {
  expect(() => verifiers.partner(build("partner"), null, "Acme")).not.toThrow();
  expect(verify("partner", build("partner"), [])).toBe("unsigned");
});

test("a signed profile is never sent without a secret", () => {
  expect(() => build("standard", { secrets: [] })).toThrow("needs a signing secret");
});

test.each([
  ["standard", `{"id":"evt_${ULID}","type":"job.done","timestamp":"2026-09-01T12:00:00.750Z","data":${DATA}}`],
  ["plugin", `{"id":"evt_${ULID}","type":"job.done","occurred_at":"2026-09-01T12:00:00.750Z","data":${DATA}}`],
  ["automation", DATA],
  [
    "callback",
    `{"id":"evt_${ULID}","type":"job.done","api_version":"2026-09-01","created":1788264000,"attempt":3,"data":${DATA}}`,
  ],
  ["partner", DATA],
] as const)("the %s body and header names", (profile, body) => {
  const request = build(profile);
  expect(request.body.toString()).toBe(body);
  expect(Object.keys(request.headers)).toEqual([
    "Content-Type",
    "User-Agent",
    ...Object.keys(PROFILES[profile].definition.headers).map((name) => name.replace("{brand}", "Acme")),
    "Accept",
  ]);
});

test("any data is spliced in unchanged", () => {
  const profiles = fc.constantFrom(...PROFILE_NAMES);
  const property = fc.property(profiles, fc.json({ stringUnit: "binary" }), fc.nat(), (profile, json, attempt) => {
    const data = Buffer.from(json);
    const facts = { ...event, apiVersion: 'wersja "ź"', data };
    const body = build(profile, { event: facts, attempt }).body;
    const parsed = JSON.parse(body.toString());
    expect(body.includes(data)).toBe(true);
    expect(body.equals(data) ? parsed : parsed.data).toEqual(JSON.parse(json));
  });
  fc.assert(property, { seed: 1 });
});

test("every plugin request has a new nonce", () => {
  const nonceOf = (executionId) => build("plugin", { executionId }).headers["X-Acme-Nonce"];
  expect(["exe_1", "exe_2"].map(nonceOf)).toEqual(["nonce_1", "nonce_2"]);
});

describe("credentials", () => {
  const mac = (encoding: "hex" | "base64") => createHmac("sha256", "mac-key").update(DATA).digest(encoding);
  const request = build("automation", {
    url: "https://example.com/in/a%2Fb?z=1&k=a+b&flag",
    headers: { "X-Fixed": "Token fixed-value" },
    credentials: [
      { type: "API_KEY", value: "key one/+", location: { in: "QUERY", name: "api key" } },
      { type: "API_KEY", value: "key-two", location: { in: "HEADER", name: "X-Key", prefix: "Bearer " } },
      { type: "BASIC", username: "ada", password: "hasło:1" },
      { type: "HMAC", value: "mac-key", encoding: "hex", location: { in: "HEADER", name: "X-Mac", prefix: "sha256=" } },
      { type: "HMAC", value: "mac-key", encoding: "base64", location: { in: "QUERY", name: "mac" } },
    ],
  });

  test("are added to headers and after the URL's own query", () => {
    expect(request.url).toBe(
      `https://example.com/in/a%2Fb?z=1&k=a+b&flag&api%20key=key%20one%2F%2B&mac=${encodeURIComponent(mac("base64"))}`,
    );
    expect(request.headers).toMatchObject({
      "X-Fixed": "Token fixed-value",
      "X-Key": "Bearer key-two",
      Authorization: `Basic ${Buffer.from("ada:hasło:1").toString("base64")}`,
      "X-Mac": `sha256=${mac("hex")}`,
    });
  });

  test("are masked in the record, as is the signature that covers no timestamp", () => {
    expect(request.recorded).toEqual({
      url: "https://example.com/in/a%2Fb?z=1&k=a+b&flag&api%20key=[masked]&mac=[masked]",
      headers: {
        ...request.headers,
        "X-Acme-Signature": "sha256=[masked]",
        "X-Fixed": "[masked]",
        "X-Key": "Bearer [masked]",
        Authorization: "Basic [masked]",
        "X-Mac": "sha256=[masked]",
      },
    });
  });

  test("are masked when the receiver echoes the request", () => {
    const echo = JSON.stringify({ url: request.url, headers: request.headers, saw: ["hasło:1", "fixed-value"] });
    const { body } = maskResponse({ headers: {}, body: Buffer.from(echo) }, request.sensitive);
    expect(JSON.parse(body)).toEqual({ ...request.recorded, saw: ["[masked]", "[masked]"] });
  });

  test.each([
    ["https://example.com", "https://example.com?k=v"],
    ["https://example.com/?", "https://example.com/?k=v"],
    ["https://example.com/?a&", "https://example.com/?a&k=v"],
    ["https://example.com/?a=why?", "https://example.com/?a=why?&k=v"],
  ])("a query parameter joins %s", (url, expected) => {
    const credentials = [{ type: "API_KEY", value: "v", location: { in: "QUERY", name: "k" } } as const];
    expect(build("partner", { url, credentials }).url).toBe(expected);
  });
});
