import type { Metadata } from "next";

export const metadata: Metadata = { title: "Tenants" };

export { TenantsTab as default } from "@/components/operator/tenants-tab";
