import type { Metadata } from "next";

export const metadata: Metadata = { title: "Webhook history" };

export { HistoryTab as default } from "@/components/webhooks/delivery-tabs";
