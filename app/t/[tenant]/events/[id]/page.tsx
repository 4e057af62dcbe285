import type { Metadata } from "next";

export const metadata: Metadata = { title: "Event" };

export { EventScreen as default } from "@/components/events/event-screen";
