import type { Metadata } from "next";

export const metadata: Metadata = { title: "Events" };

export { EventsScreen as default } from "@/components/events/events-screen";
