import type { Metadata } from "next";

export const metadata: Metadata = { title: "Forgot password" };

export { ForgotPasswordScreen as default } from "@/components/sign-in/forgot-password-screen";
