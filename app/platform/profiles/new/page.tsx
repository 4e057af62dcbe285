import type { Metadata } from "next";

export const metadata: Metadata = { title: "New profile" };

export { NewProfileScreen as default } from "@/components/profile-editor/profile-screens";
