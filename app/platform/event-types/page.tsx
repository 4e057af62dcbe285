import type { Metadata } from "next";

export const metadata: Metadata = { title: "Event types" };

export { PlatformCatalogueScreen as default } from "@/components/event-types/platform-catalogue-screen";
