import type { Metadata } from "next";

export const metadata: Metadata = { title: "Profiles" };

export { ProfilesTab as default } from "@/components/profile-editor/profiles-tab";
