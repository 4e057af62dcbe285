import type { Metadata } from "next";

export const metadata: Metadata = { title: "Webhooks" };

export { WebhooksScreen as default } from "@/components/webhooks/webhooks-screen";
