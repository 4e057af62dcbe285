import type { UseQueryResult } from "@tanstack/react-query";
import { FileBadge, FileSignature, KeyRound, Ticket, UserRound, type LucideIcon } from "lucide-react";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { locationOf } from "@/lib/wire/credentials";

export type AuthConfig = Schemas["AuthConfig"];

export function useAuthConfigs(): UseQueryResult<{ data: AuthConfig[] }> {
  return useTenantQuery(["auth-configs"], (api) =>
    allPages((query) => api.GET("/auth-configs", { params: { query } })),
  );
}

export const AUTH_TYPES: Record<
  AuthConfig["type"],
  { label: string; description: string; icon: LucideIcon; usualName?: string }
> = {
  API_KEY: { label: "API key", description: "A fixed token", icon: KeyRound, usualName: "X-Api-Key" },
  BASIC: { label: "Basic", description: "User name and password", icon: UserRound },
  HMAC: { label: "HMAC", description: "A signature of the body", icon: FileSignature, usualName: "X-Signature" },
  OAUTH2: { label: "OAuth 2", description: "Client credentials", icon: Ticket },
  MTLS: { label: "Mutual TLS", description: "A client certificate", icon: FileBadge },
};

/** "X-Api-Key header", or "token query parameter". */
export function describeLocation(config: AuthConfig): string {
  const location = locationOf(config);
  if (!location) return "TLS handshake";
  return `${location.name} ${location.in === "HEADER" ? "header" : "query parameter"}`;
}
