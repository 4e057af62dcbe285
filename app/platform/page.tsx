import type { Metadata } from "next";

export const metadata: Metadata = { title: "Platform" };

export { OverviewTab as default } from "@/components/operator/overview-tab";
