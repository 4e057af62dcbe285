import type { Metadata } from "next";

export const metadata: Metadata = { title: "Failing webhooks" };

export { FailingWebhooksTab as default } from "@/components/operator/failing-webhooks-tab";
