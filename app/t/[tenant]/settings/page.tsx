import type { Metadata } from "next";

export const metadata: Metadata = { title: "Settings" };

export { TenantTab as default } from "@/components/settings/tenant-tab";
