import NextAuth from "next-auth";
import { sharedServices } from "@/lib/runtime/shared-services";
import { authConfig } from "@/lib/sessions/auth-config";

// Configured per request, because the services don't exist while the console is being built.
export const { GET, POST } = NextAuth(() => authConfig(sharedServices())).handlers;
