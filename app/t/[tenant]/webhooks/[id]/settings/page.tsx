import type { Metadata } from "next";

export const metadata: Metadata = { title: "Webhook settings" };

export { SettingsTab as default } from "@/components/webhooks/settings-tab";
