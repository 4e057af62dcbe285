import { builtInProfile } from "@/lib/wire/profiles/built-in";
import { mainSignature, type Profile } from "@/lib/wire/profiles/profile";

export const MAKERS_VERIFIERS: Partial<Record<string, string>> = {
  github: "verify from @octokit/webhooks-methods",
  stripe: "webhooks.constructEvent from Stripe's library",
  shopify: "webhooks.validate from @shopify/shopify-api",
  slack: "verifySlackRequest from @slack/bolt",
  svix: "Webhook.verify from Svix's library",
};

/** A call of the SDK's `verify` for this profile. */
export function verifyExample(profile: Profile, brand: string): string {
  const { name, body, headers, signature } = profile.definition;
  const prefix = profile.secret?.prefix;
  const definition = { name, body, headers, signature, secret: prefix ? { prefix } : undefined };
  const signed = mainSignature(profile)?.content.names ?? [];
  const options = [
    "profile,",
    `secret: process.env.${profile.secret?.isKeyPair ? "WEBHOOK_PUBLIC_KEY" : "WEBHOOK_SECRET"},`,
    `brand: ${JSON.stringify(brand)},`,
    ...(signed.includes("url") ? ["url: process.env.WEBHOOK_URL,"] : []),
    "headers,",
    "body,",
  ];
  return `import { verify } from "@hookwright/sdk";

const profile = ${JSON.stringify(builtInProfile(name) ? name : definition, null, 2)};

// Give it the body's bytes as they arrived. If it throws, answer 401.
export function readWebhook(headers, body) {
  return verify({
    ${options.join("\n    ")}
  }).payload;
}
`;
}
