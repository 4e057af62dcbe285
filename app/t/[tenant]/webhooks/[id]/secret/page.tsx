import type { Metadata } from "next";

export const metadata: Metadata = { title: "Webhook secret" };

export { SecretTab as default } from "@/components/webhooks/secret-tab";
