import type { Metadata } from "next";

export const metadata: Metadata = { title: "Search all tenants" };

export { SearchTab as default } from "@/components/operator/search-tab";
