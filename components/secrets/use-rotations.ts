import type { UseQueryResult } from "@tanstack/react-query";
import { allPages, type Schemas } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { holderOf, type Secret } from "./use-secrets";

export type Rotation = Schemas["Rotation"];

/** Those that are under way. */
export function useRotations(): UseQueryResult<{ data: Rotation[] }> {
  return useTenantQuery(["rotations"], (api) => allPages((query) => api.GET("/rotations", { params: { query } })), {
    live: true,
  });
}

export function useRotationOf(secret: Secret): Rotation | undefined {
  return useRotations().data?.data.find((rotation) => holderOf(rotation.secret) === holderOf(secret));
}

/** A rotation that has paused this webhook. */
export function useHoldingRotation(webhookId: string): Rotation | undefined {
  return useRotations().data?.data.find(({ webhooks }) => webhooks.some(({ id, held }) => held && id === webhookId));
}
