import { createPublicKey, randomBytes, verify as verifySignature } from "node:crypto";
import { verify as verifyGitHub } from "@octokit/webhooks-methods";
import { ApiVersion, LogSeverity, shopifyApi } from "@shopify/shopify-api";
import "@shopify/shopify-api/adapters/web-api";
import { verifySlackRequest } from "@slack/bolt/dist/receivers/verify-request.js";
import { WebhookAsymmetricSigner } from "standardwebhooks";
import Stripe from "stripe";
import { Webhook as SvixWebhook } from "svix";
import { describe, expect, test } from "vitest";
import { verify } from "@/sdk/hookwright";
import { buildBody } from "../body";
import { publicHalfOf } from "../key-pairs";
import { buildRequest } from "../request";
import { canonicalSecret, generateSecret, publicKeyText, secretProblem } from "../secret-formats";
import { PROFILES } from "./built-in";
import { triesOlderSecret } from "./profile";
import { READY_MADE } from "./ready-made";

const DATA = '{"id":9007199254740993, "city":"Łódź 🙂"}';

/** Receivers as each maker's docs have them. Each throws unless it accepts the request. */
const RECEIVERS = {
  async github({ headers, body }, secret) {
    // What the middleware of @octokit/webhooks asks for before it calls this verifier.
    expect(headers).toMatchObject({
      "content-type": "application/json",
      "x-github-event": "orders/create",
      "x-github-delivery": "dlv_1",
    });
    if (!(await verifyGitHub(secret, body, headers["x-hub-signature-256"]))) throw new Error("Wrong signature.");
  },
  stripe: ({ headers, body }, secret) => Stripe.webhooks.constructEvent(body, headers["stripe-signature"], secret),
  async shopify({ headers, body }, apiSecretKey) {
    const app = {
      apiKey: "key",
      hostName: "localhost",
      apiVersion: Object.values(ApiVersion)[0],
      isEmbeddedApp: false,
    };
    const { webhooks } = shopifyApi({ ...app, apiSecretKey, logger: { level: LogSeverity.Error } });
    const rawRequest = new Request("https://localhost/in", { method: "POST", headers });
    const result = await webhooks.validate({ rawBody: body, rawRequest });
    if (result.reason === "invalid_hmac") throw new Error("Wrong signature.");
    expect(result).toMatchObject({ valid: true, topic: "ORDERS_CREATE", webhookId: "dlv_1", eventId: "evt_1" });
  },
  slack({ headers, body }, signingSecret) {
    const timestamp = Number(headers["x-slack-request-timestamp"]);
    verifySlackRequest({ signingSecret, body, headers: { ...headers, "x-slack-request-timestamp": timestamp } });
  },
  svix({ headers, body }, secret) {
    // The library would also take `webhook-*`, which a receiver that picks out its headers doesn't pass on.
    new SvixWebhook(secret).verify(
      body,
      Object.fromEntries(Object.entries(headers).filter(([name]) => /^svix-/.test(name))),
    );
  },
  // Neither svix nor standardwebhooks verifies v1a: the latter's asymmetric scheme is v2a. This is the specification's.
  v1a({ headers, body }, publicKey) {
    const x = Buffer.from(/^whpk_(.+)$/.exec(publicKey)[1], "base64").toString("base64url");
    const key = createPublicKey({ key: { kty: "OKP", crv: "Ed25519", x }, format: "jwk" });
    const content = Buffer.from(`${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`);
    const offered = headers["webhook-signature"].split(" ").map((each) => each.split(","));
    const matches = ([version, text]) =>
      version === "v1a" && verifySignature(null, content, key, Buffer.from(text, "base64"));
    if (!offered.some(matches)) throw new Error("Wrong signature.");
  },
};

/** In each maker's own form. People choose GitHub's. */
const BROUGHT = {
  github: "tajne hasło",
  stripe: `whsec_${randomBytes(16).toString("hex")}`,
  shopify: `shpss_${randomBytes(16).toString("hex")}`,
  slack: randomBytes(16).toString("hex"),
  svix: `whsec_${randomBytes(24).toString("base64")}`,
  v1a: `whsk_${randomBytes(32).toString("base64")}`,
};

describe.each(Object.keys(READY_MADE))("%s", (name) => {
  const profile = PROFILES[name];
  const isKeyPair = name === "v1a";
  const secret = generateSecret(profile);
  // What the sender has stored, and what the receiver holds.
  const generated = { stored: secret, held: isKeyPair ? publicKeyText(profile, publicHalfOf(secret)) : secret };
  const brought = {
    stored: canonicalSecret(profile, BROUGHT[name]),
    held: isKeyPair ? new WebhookAsymmetricSigner(BROUGHT[name]).publicKey() : BROUGHT[name],
  };

  function signedWith(...secrets) {
    const now = new Date();
    const facts = {
      event: { id: "evt_1", type: "orders/create", occurredAt: now, apiVersion: "2026-10", data: Buffer.from(DATA) },
      brand: "Hookwright",
      url: "https://localhost/in",
      deliveryId: "dlv_1",
      executionId: "exe_1",
      attempt: 1,
      now,
    };
    const signing = { profile, secrets: secrets.map(({ stored }) => stored), credentials: [], headers: {} };
    const { headers, body } = buildRequest({ ...facts, ...signing, body: buildBody(profile, facts) });
    return { headers: Object.fromEntries(new Headers(headers)), body: body.toString() };
  }

  describe.each([
    ["its maker's verifier", async (request, { held }) => RECEIVERS[name](request, held)],
    [
      "the SDK",
      async (request, { held }) =>
        expect(verify({ ...request, profile: name, secret: held }).id).toMatch(/^(evt|dlv)_1$/),
    ],
  ])("checked by %s", (_, receive) => {
    test("passes with a generated or a brought secret, and not with another or a changed body", async () => {
      expect(secretProblem(profile, BROUGHT[name])).toBeNull();
      for (const [own, other] of [
        [generated, brought],
        [brought, generated],
      ]) {
        const request = signedWith(own);
        expect(request.body).toEqual(isKeyPair ? expect.stringContaining(DATA) : DATA);
        await receive(request, own);
        await expect(receive(request, other)).rejects.toThrow(/signature/i);
        await expect(receive({ ...request, body: request.body.replace("ó", "o") }, own)).rejects.toThrow(/signature/i);
      }
    });

    test("passes during an overlap, and the old secret's signature comes along or in a second request", async () => {
      const request = signedWith(generated, brought);
      await receive(request, generated);
      const hasRoomForOne = ["github", "shopify", "slack"].includes(name);
      // What the maker's own server code answers to a wrong signature.
      expect(triesOlderSecret(profile, name === "github" ? 400 : 401)).toBe(hasRoomForOne);
      if (hasRoomForOne) await expect(receive(request, brought)).rejects.toThrow(/signature/i);
      else await receive(request, brought);
    });
  });
});
