import type { Metadata } from "next";

export const metadata: Metadata = { title: "Dead letters" };

export { DeadLettersScreen as default } from "@/components/deliveries/dead-letters-screen";
