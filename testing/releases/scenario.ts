import { createHmac, createPrivateKey, randomUUID } from "node:crypto";
import type { createApiClient } from "../api-client";
import { nowInSeconds, post, signedBy, type ProviderRequest } from "../providers";
import type { Answer } from "../receiver";
import { verifiers } from "../verifiers";

// What the recording of a release and the test of its upgrade have in common. Add to it, but change nothing: the
// recordings hold these values.

/** Nothing connects to it. */
export const PUBLIC_URL = "https://hooks.example.test";
export const PROFILES = ["standard", "plugin", "automation", "callback", "partner"] as const;
export const OPERATOR = { email: "ada@example.com", password: "the operator's pässword" };
export const VIEWER = { email: "vic@example.com", password: "a viewer's long password" };
/** The host application's role, which may call `hookwright.publish`. Its name needs quotes. */
export const HOST_ROLE = "ShopApp";
export const URL_SECRET = "T0kenInThePath9xK93m";

export const ODD_PAYLOADS = [
  '{"z": 12345678901234567890,  "a": [1.10, 1e400, -0], "z": "twice"}',
  '{"text":"Grüße 👩‍👩‍👧 \u2028 \\u0000 \\ud800 \\\\ \' $$ --","\\n":null}',
  '[\r\n\t"a list"\n]',
  "null",
];

export const AUTH_CONFIGS = {
  header: { type: "API_KEY", value: "key-in-a-header", location: { in: "HEADER", name: "X-Key", prefix: "Token " } },
  query: { type: "API_KEY", value: "key in/a&query", location: { in: "QUERY", name: "key" } },
  basic: { type: "BASIC", username: "jürgen", password: "pass:wörd of basic" },
  hex: { type: "HMAC", value: "key-of-the-hex-mac", encoding: "hex", location: { in: "HEADER", name: "X-Hex" } },
  base64: { type: "HMAC", value: "key-of-the-b64-mac", encoding: "base64", location: { in: "HEADER", name: "X-B64" } },
};

export const SOURCE_CREDENTIALS = {
  twilio: { authToken: "the-twilio-auth-token" },
  bandwidth: { username: "band", password: "the-bandwidth-password" },
  whatsapp: { appSecret: "the-whatsapp-app-secret", verifyToken: "the-whatsapp-verify-token" },
  stripe: { signingSecret: "whsec_forTestsOnly" },
};

export type Client = ReturnType<typeof createApiClient>;

export const inTenant = (api: Client, cookie: string, tenant: string) =>
  api.with({ cookie, origin: PUBLIC_URL, "hookwright-tenant": tenant });

export const tokenOf = (link: string) => new URL(link).searchParams.get("token")!;

/** A webhook's path starts with its code. */
export const codeOf = ({ url }: { url: string }) => url.split("/")[1];

/** Receivers that work. The plugin is still on the secret that it had before the rotation. */
export function healthyAnswer(oldPluginSecret: string): Exclude<Answer, number> {
  return (request, response) => {
    try {
      if (codeOf(request) === "plugin") verifiers.plugin(request, oldPluginSecret, "Acme");
      response.end(codeOf(request) === "refresh" ? '{"link":"fresh"}' : "ok");
    } catch {
      response.writeHead(401).end();
    }
  };
}

/** Has each source's provider send the item `id` to the web process at `origin`, and gives the statuses. */
export async function sendFromProviders(origin: string, { sourceUrls, telnyxKey, oldSecrets }, id: string) {
  const json = JSON.stringify;
  const { twilio, bandwidth, whatsapp, stripe } = SOURCE_CREDENTIALS;
  const [timestamp, pluginBody] = [nowInSeconds(), json({ id, type: "contact.saved", data: {} })];
  const message = { id, from: "+15550100", type: "text", text: { body: "Hi" } };
  const requests: ProviderRequest[] = [
    signedBy.twilio(sourceUrls.twilio, { MessageSid: id, SmsStatus: "received", Body: "Hi" }, twilio.authToken),
    signedBy.telnyx(
      sourceUrls.telnyx,
      json({ data: { id, event_type: "message.received", payload: { id, text: "Hi" } } }),
      createPrivateKey({ key: telnyxKey, format: "jwk" }),
    ),
    signedBy.bandwidth(
      sourceUrls.bandwidth,
      json([{ type: "message-received", to: "+15550101", message: { id, text: "Hi" } }]),
      `${bandwidth.username}:${bandwidth.password}`,
    ),
    signedBy.whatsapp(
      sourceUrls.whatsapp,
      json({ entry: [{ changes: [{ field: "messages", value: { messages: [message] } }] }] }),
      whatsapp.appSecret,
    ),
    signedBy.stripe(sourceUrls.stripe, json({ id, type: "invoice.paid" }), stripe.signingSecret),
    {
      url: sourceUrls.signed,
      body: pluginBody,
      headers: {
        "x-acme-timestamp": String(timestamp),
        "x-acme-event-id": id,
        "x-acme-nonce": randomUUID(),
        "x-acme-signature": `sha256=${createHmac("sha256", oldSecrets.plugin).update(`${timestamp}.${pluginBody}`).digest("hex")}`,
      },
    },
  ];
  const sent = requests.map((request) => post({ ...request, url: request.url.replace(PUBLIC_URL, origin) }));
  return (await Promise.all(sent)).map(({ status }) => status);
}
