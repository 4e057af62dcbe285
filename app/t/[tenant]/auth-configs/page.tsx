import type { Metadata } from "next";

export const metadata: Metadata = { title: "Auth configs" };

export { AuthConfigsScreen as default } from "@/components/auth-configs/auth-configs-screen";
