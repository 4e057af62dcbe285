import type { Metadata } from "next";

export const metadata: Metadata = { title: "Platform keys" };

export { PlatformKeysTab as default } from "@/components/operator/platform-keys-tab";
