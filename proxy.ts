import { NextResponse, type NextRequest } from "next/server";
import { isPortalAddress } from "@/lib/accounts/portal/portal-routes";
import { sharedServices } from "@/lib/runtime/per-process";

/** Gives each page a content security policy. Next.js reads the nonce from the request and puts it on its scripts. */
export function proxy(request: NextRequest): NextResponse {
  const reloading = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  const ancestors = isPortalAddress(request.nextUrl.pathname) ? sharedServices().settings.portalOrigins : [];
  const policy = [
    "default-src 'self'",
    `script-src 'self' 'nonce-${btoa(crypto.randomUUID())}'${reloading}`,
    // Menus and toasts position themselves with inline styles.
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    `frame-ancestors ${ancestors.join(" ") || "'none'"}`,
  ].join("; ");
  const headers = new Headers(request.headers);
  headers.set("Content-Security-Policy", policy);
  const response = NextResponse.next({ request: { headers } });
  response.headers.set("Content-Security-Policy", policy);
  return response;
}

export const config = { matcher: "/((?!api/|_next/|icon.svg).*)" };
