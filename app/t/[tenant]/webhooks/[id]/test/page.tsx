import type { Metadata } from "next";

export const metadata: Metadata = { title: "Test" };

export { TestTab as default } from "@/components/receivers/test-tab";
