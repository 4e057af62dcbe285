import { CreditCard, MessageCircle, MessageSquare, Puzzle, type LucideIcon } from "lucide-react";
import type { Schemas } from "@/components/api/client";

export type Source = Schemas["Source"];

export interface Provider {
  label: string;
  summary: string;
  icon: LucideIcon;
  credentials: { name: string; label: string; hint: string; visible?: boolean; optional?: boolean }[];
  /** What the provider needs at the end of the URL, and why. */
  urlEnding?: { text: string; reason: string };
  steps: string[];
  /** What a webhook subscribes to, to get this provider's events. */
  events: string[];
}

export const PROVIDERS: Record<Source["adapter"], Provider> = {
  twilio: {
    label: "Twilio",
    summary: "Texts, their statuses, and calls",
    icon: MessageSquare,
    credentials: [
      { name: "authToken", label: "Auth token", hint: "In the Twilio Console, beside the Account SID." },
      {
        name: "sharedKey",
        label: "Shared key",
        hint: "Only if Twilio signs with a shared key, as for HMAC-SHA256: the secret that it gave when the key was made.",
        optional: true,
      },
    ],
    urlEnding: {
      text: "#rc=3&rp=5xx,ct,rt",
      reason: "Keep the part after #. Without it, Twilio doesn't try again after a server error.",
    },
    steps: [
      "In the Twilio Console, open your phone number or Messaging Service.",
      "Paste the URL as the webhook for incoming messages, with the method POST.",
      "For delivery statuses, give the same URL as the status callback.",
      "For calls, give it as the call status callback. Leave the webhook for incoming calls with the server that conducts the call: a source's answer would end it.",
      "Send a text to the number.",
    ],
    events: ["message.received", "message.status", "twilio.*"],
  },
  telnyx: {
    label: "Telnyx",
    summary: "Texts, their statuses, and calls",
    icon: MessageSquare,
    credentials: [
      {
        name: "publicKey",
        label: "Public key",
        hint: "Among your account's keys in the Telnyx portal: 44 characters. It isn't the API key.",
        visible: true,
      },
    ],
    steps: [
      "In the Telnyx portal, open your messaging profile.",
      "Paste the URL as its webhook URL, with API version 2.",
      "Send a text to one of the profile's numbers.",
    ],
    events: ["message.received", "message.status", "telnyx.*"],
  },
  bandwidth: {
    label: "Bandwidth",
    summary: "Texts, their statuses, and calls",
    icon: MessageSquare,
    credentials: [
      { name: "username", label: "User name", hint: "Choose one. You will give it to Bandwidth.", visible: true },
      { name: "password", label: "Password", hint: "Choose a long one, and keep a copy for Bandwidth." },
    ],
    steps: [
      "In the Bandwidth App, open your messaging or voice application.",
      "For texts, paste the URL as the messaging application's inbound and outbound callback URLs.",
      "For calls, paste it as the voice application's call status URL, with the method POST. Leave the call initiated URL with the server that conducts the call: a source's answer would end it.",
      "Turn on credentials for each of these URLs, and enter this source's user name and password.",
      "Send a text to one of the application's numbers, or call it and hang up.",
    ],
    events: ["message.received", "message.status", "bandwidth.*"],
  },
  whatsapp: {
    label: "WhatsApp",
    summary: "Messages from Meta's Cloud API",
    icon: MessageCircle,
    credentials: [
      { name: "appSecret", label: "App secret", hint: "In your Meta app's basic settings." },
      { name: "verifyToken", label: "Verify token", hint: "Choose any text, and keep a copy for Meta." },
    ],
    steps: [
      "In your Meta app's dashboard, open the WhatsApp configuration.",
      "Paste the URL as the callback URL, enter this source's verify token, and save. The handshake appears here.",
      "Subscribe to the webhook field named messages.",
      "Send a message to your business number.",
    ],
    events: ["message.received", "message.status", "whatsapp.*"],
  },
  stripe: {
    label: "Stripe",
    summary: "Payments and billing",
    icon: CreditCard,
    credentials: [
      {
        name: "signingSecret",
        label: "Signing secret",
        hint: "Stripe shows it once the endpoint exists. Until then, enter whsec_ and some random text.",
      },
    ],
    steps: [
      "In the Stripe Dashboard, open Webhooks and add an endpoint with the URL.",
      "Choose the events to send.",
      "Copy the endpoint's signing secret, then edit this source and paste it in.",
      "Make a test payment.",
    ],
    events: ["stripe.*"],
  },
  signed: {
    label: "Plugin",
    summary: "Signed events from your own plugin",
    icon: Puzzle,
    credentials: [],
    steps: [
      "Have the plugin POST its events to the URL, in the form below.",
      "Sign each request with the webhook's secret, as the requests that the plugin receives are signed.",
      "Give every request a new nonce and the current time. A retry keeps only its event's id.",
    ],
    events: ["plugin.*"],
  },
};
