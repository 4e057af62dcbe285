import type { Metadata } from "next";

export const metadata: Metadata = { title: "New webhook" };

export { NewWebhookScreen as default } from "@/components/webhooks/new-webhook-screen";
