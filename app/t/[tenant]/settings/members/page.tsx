import type { Metadata } from "next";

export const metadata: Metadata = { title: "Members" };

export { MembersTab as default } from "@/components/members/members-tab";
