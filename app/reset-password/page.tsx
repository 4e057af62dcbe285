import type { Metadata } from "next";

export const metadata: Metadata = { title: "Reset password" };

export { ResetPasswordScreen as default } from "@/components/sign-in/reset-password-screen";
