import type { Metadata } from "next";

export const metadata: Metadata = { title: "Password" };

export { PasswordTab as default } from "@/components/settings/password-tab";
