import type { Metadata } from "next";

export const metadata: Metadata = { title: "Invitation" };

export { InvitationScreen as default } from "@/components/sign-in/invitation-screen";
