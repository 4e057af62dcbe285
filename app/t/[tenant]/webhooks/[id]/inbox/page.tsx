import type { Metadata } from "next";

export const metadata: Metadata = { title: "Test inbox" };

export { InboxTab as default } from "@/components/inbox/inbox-tab";
