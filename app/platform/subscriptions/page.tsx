import type { Metadata } from "next";

export const metadata: Metadata = { title: "Subscriptions" };

export { SubscriptionsTab as default } from "@/components/operator/subscriptions-tab";
