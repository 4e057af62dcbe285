import type { Metadata } from "next";

export const metadata: Metadata = { title: "Opening the console" };

export { PortalScreen as default } from "@/components/sign-in/portal-screen";
