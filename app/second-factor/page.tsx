import type { Metadata } from "next";

export const metadata: Metadata = { title: "Second factor" };

export { EnrolmentScreen as default } from "@/components/second-factor/enrolment-screen";
