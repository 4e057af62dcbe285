import { createHmac } from "node:crypto";
import { Webhook } from "standardwebhooks";
import Stripe from "stripe";

// These stand for receivers' own code, so they share nothing with lib/.

export interface SignedRequest {
  /** Names in any letter case. */
  headers: Record<string, string | string[] | undefined>;
  body: Buffer;
}

const ULID = "[0-9A-HJKMNP-TV-Z]{26}";

function findHeader(request: SignedRequest, name: string): string | undefined {
  const entry = Object.entries(request.headers).find(([key]) => key.toLowerCase() === name.toLowerCase());
  return entry?.[1]?.toString();
}

function header(request: SignedRequest, name: string, shape = "^.+$"): string {
  const value = findHeader(request, name) ?? "";
  check(new RegExp(shape).test(value), `${name} is missing or malformed: "${value}"`);
  return value;
}

function check(holds: boolean, complaint: string): void {
  if (!holds) throw new Error(complaint);
}

function checkCommonHeaders(request: SignedRequest, brand: string): void {
  check(header(request, "Content-Type") === "application/json", "Content-Type is wrong");
  check(header(request, "User-Agent") === `${brand}-Webhook/1.0`, "User-Agent is wrong");
}

function checkMac(request: SignedRequest, name: string, secret: string, lead: string): void {
  const mac = createHmac("sha256", secret).update(lead).update(request.body).digest("hex");
  check(header(request, name) === `sha256=${mac}`, `${name} doesn't match`);
}

function freshTimestamp(request: SignedRequest, brand: string): string {
  const timestamp = header(request, `X-${brand}-Timestamp`, "^\\d+$");
  check(Math.abs(Date.now() / 1000 - Number(timestamp)) <= 300, "The timestamp is stale");
  return timestamp;
}

/** Each throws when the request doesn't verify. */
export const verifiers = {
  standard(request: SignedRequest, secret: string, brand = "Hookwright"): void {
    checkCommonHeaders(request, brand);
    const names = ["webhook-id", "webhook-timestamp", "webhook-signature"];
    new Webhook(secret).verify(request.body, Object.fromEntries(names.map((name) => [name, header(request, name)])));
  },

  plugin(request: SignedRequest, secret: string, brand = "Hookwright"): void {
    checkCommonHeaders(request, brand);
    checkMac(request, `X-${brand}-Signature`, secret, `${freshTimestamp(request, brand)}.`);
    header(request, `X-${brand}-Nonce`, `^nonce_${ULID}$`);
    const { id } = JSON.parse(request.body.toString()) as { id: string };
    check(header(request, `X-${brand}-Event-Id`) === id, "The event id header isn't the body's id");
  },

  automation(request: SignedRequest, secret: string, brand = "Hookwright"): void {
    checkCommonHeaders(request, brand);
    checkMac(request, `X-${brand}-Signature`, secret, "");
    checkMac(request, `X-${brand}-Signature-V2`, secret, `${freshTimestamp(request, brand)}.`);
    header(request, `X-${brand}-Delivery-Id`, `^dlv_${ULID}$`);
    header(request, `X-${brand}-Attempt`, "^[1-9]\\d*$");
    check(findHeader(request, `X-${brand}-Nonce`) === undefined, "There must be no nonce");
    check(findHeader(request, `X-${brand}-Event-Id`) === undefined, "There must be no event id header");
  },

  callback(request: SignedRequest, secret: string, brand = "Hookwright"): void {
    checkCommonHeaders(request, brand);
    const signature = header(request, `${brand}-Signature`, "^t=\\d+(,v1=[0-9a-f]{64})+$");
    const event = Stripe.webhooks.constructEvent(request.body, signature, secret);
    check(header(request, `${brand}-Event-Id`) === event.id, "The event id header isn't the body's id");
    check(header(request, `${brand}-Event-Type`) === event.type, "The event type header isn't the body's type");
    header(request, `${brand}-Delivery`, `^exe_${ULID}$`);
  },

  partner(request: SignedRequest, _secret?: string | null, brand = "Hookwright"): void {
    checkCommonHeaders(request, brand);
    header(request, `X-${brand}-Event-Id`, `^evt_${ULID}$`);
    header(request, `X-${brand}-Event-Type`);
    check(findHeader(request, `X-${brand}-Signature`) === undefined, "There must be no signature");
  },
};
