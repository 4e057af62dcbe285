import type { Metadata } from "next";

export const metadata: Metadata = { title: "Secrets" };

export { SecretsScreen as default } from "@/components/secrets/secrets-screen";
