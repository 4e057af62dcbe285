import type { Metadata } from "next";

export const metadata: Metadata = { title: "Source" };

export { SourceScreen as default } from "@/components/sources/source-screen";
