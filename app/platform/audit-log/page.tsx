import type { Metadata } from "next";

export const metadata: Metadata = { title: "Platform audit log" };

export { PlatformAuditTab as default } from "@/components/operator/platform-audit-tab";
