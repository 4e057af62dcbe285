import { createHmac, generateKeyPairSync, sign } from "node:crypto";
import Stripe from "stripe";
import twilio from "twilio";
import type { Installation } from "./installation";
import { newTenant } from "./tenant";

// These stand for the providers, so they share nothing with lib/. Where one has an SDK that signs, it does the signing.

export interface ProviderRequest {
  url: string;
  headers: Record<string, string>;
  body: string;
}

export const nowInSeconds = () => Math.floor(Date.now() / 1000);

export function telnyxKeys() {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  return { privateKey, publicKey: publicKey.export({ format: "der", type: "spki" }).subarray(-32).toString("base64") };
}

export const signedBy = {
  twilio(url: string, fields, token: string, algorithm?): ProviderRequest {
    const pairs = Object.entries(fields).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
    const headers = {
      "content-type": "application/x-www-form-urlencoded; charset=utf-8",
      "x-twilio-signature": twilio.getExpectedTwilioSignature(token, url, fields, algorithm),
    };
    return { url, headers, body: new URLSearchParams(pairs).toString() };
  },
  twilioJson(sourceUrl: string, body: string, token: string): ProviderRequest {
    const url = `${sourceUrl}?bodySHA256=${twilio.getExpectedBodyHash(body)}`;
    const signature = twilio.getExpectedTwilioSignature(token, url, {});
    return { url, body, headers: { "content-type": "application/json", "x-twilio-signature": signature } };
  },
  telnyx(url: string, body: string, privateKey, timestamp = nowInSeconds()): ProviderRequest {
    const signature = sign(null, Buffer.from(`${timestamp}|${body}`), privateKey).toString("base64");
    return { url, body, headers: { "telnyx-timestamp": String(timestamp), "telnyx-signature-ed25519": signature } };
  },
  bandwidth(url: string, body: string, pair: string): ProviderRequest {
    return { url, body, headers: { authorization: `Basic ${Buffer.from(pair).toString("base64")}` } };
  },
  whatsapp(url: string, body: string, appSecret: string): ProviderRequest {
    const mac = createHmac("sha256", appSecret).update(body).digest("hex");
    return { url, body, headers: { "x-hub-signature-256": `sha256=${mac}` } };
  },
  stripe(url: string, body: string, secret: string, timestamp = nowInSeconds()): ProviderRequest {
    const signature = Stripe.webhooks.generateTestHeaderString({ payload: body, secret, timestamp });
    return { url, body, headers: { "stripe-signature": signature } };
  },
};

export async function post({ url, ...request }: { url: string } & RequestInit) {
  const response = await fetch(url, { method: "POST", ...request });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

/** A source in a fresh tenant, whose events go to a receiver of its own. */
export async function newSource(app: Installation, fields) {
  const tenant = await newTenant(app);
  const { receiver } = await tenant.addWebhook({ ordered: true });
  const source = await tenant.api.post("/sources", fields);
  const events = async () => (await tenant.api.get("/events?limit=250")).data;
  const requests = async () => (await tenant.api.get(`/sources/${source.id}/requests?limit=250`)).data;
  return {
    tenant,
    source,
    url: source.url as string,
    events,
    requests,
    /** Oldest first. */
    outcomes: async () => (await requests()).map(({ outcome }) => outcome).reverse(),
    /** Every event that was published, oldest first, as the receiver got it. */
    async delivered() {
      const arrived = await receiver.waitFor((await events()).length);
      return arrived.map(({ body }) => ({ ...JSON.parse(body.toString()), text: body.toString() }));
    },
  };
}
