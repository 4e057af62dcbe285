import type { Metadata } from "next";

export const metadata: Metadata = { title: "Execution history" };

export { HistoryScreen as default } from "@/components/deliveries/history-screen";
