import type { Metadata } from "next";

export const metadata: Metadata = { title: "Branding" };

export { BrandingTab as default } from "@/components/branding/branding-tab";
