import type { Metadata } from "next";

export const metadata: Metadata = { title: "Webhook dead letters" };

export { DeadLettersTab as default } from "@/components/webhooks/delivery-tabs";
