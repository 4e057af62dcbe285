import type { Metadata } from "next";

export const metadata: Metadata = { title: "Sign-in" };

export { SignInTab as default } from "@/components/operator/sign-in-tab";
