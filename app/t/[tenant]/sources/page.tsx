import type { Metadata } from "next";

export const metadata: Metadata = { title: "Sources" };

export { SourcesScreen as default } from "@/components/sources/sources-screen";
