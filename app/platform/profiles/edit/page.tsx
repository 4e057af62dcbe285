import type { Metadata } from "next";

export const metadata: Metadata = { title: "Edit profile" };

export { EditProfileScreen as default } from "@/components/profile-editor/profile-screens";
