import type { Metadata } from "next";

export const metadata: Metadata = { title: "Sign in" };

export { SignInScreen as default } from "@/components/sign-in/sign-in-screen";
