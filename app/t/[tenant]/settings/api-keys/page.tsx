import type { Metadata } from "next";

export const metadata: Metadata = { title: "API keys" };

export { ApiKeysScreen as default } from "@/components/api-keys/api-keys-screen";
