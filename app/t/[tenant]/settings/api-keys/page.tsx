import type { Metadata } from "next";

export const metadata: Metadata = { title: "API keys" };

export { ApiKeysTab as default } from "@/components/api-keys/api-keys-tab";
