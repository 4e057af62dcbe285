import type { Metadata } from "next";

export const metadata: Metadata = { title: "Set up" };

export { SetupScreen as default } from "@/components/sign-in/setup-screen";
