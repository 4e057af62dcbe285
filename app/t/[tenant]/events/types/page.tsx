import type { Metadata } from "next";

export const metadata: Metadata = { title: "Event types" };

export { CatalogueScreen as default } from "@/components/event-types/catalogue-screen";
