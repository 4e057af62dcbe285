import type { Metadata } from "next";

export const metadata: Metadata = { title: "Sign in" };

export { SignInLinkScreen as default } from "@/components/sign-in/sign-in-link-screen";
