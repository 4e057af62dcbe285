import type { Metadata } from "next";

export const metadata: Metadata = { title: "Audit log" };

export { AuditTab as default } from "@/components/audit/audit-tab";
