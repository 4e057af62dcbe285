import NextAuth from "next-auth";
import type { NextRequest } from "next/server";
import { sharedServices } from "@/lib/runtime/shared-services";
import { authConfig } from "./next-auth-config";

/**
 * Serves next-auth's routes. When a session can't be read or ended, next-auth would clear the cookie and report
 * success, while the session lives on. Here that is a 503, and the cookie stays.
 */
export async function serveAuth(request: NextRequest): Promise<Response> {
  let hasFailed = false;
  // Configured per request, because the services don't exist while the console is being built.
  const { handlers } = NextAuth(authConfig(sharedServices(), () => (hasFailed = true)));
  const response = await handlers[request.method === "POST" ? "POST" : "GET"](request);
  return hasFailed ? new Response(null, { status: 503 }) : response;
}
