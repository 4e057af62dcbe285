import { dataOf, type Api } from "@/components/api/client";
import type { Secret } from "./use-secrets";

export type Replacement = "rotate" | "revoke";

/** The values by their labels. A lone value's label is empty. */
export async function revealSecret(
  api: Api,
  { webhookId, eventTypeId, authConfigId }: Secret,
): Promise<Record<string, string>> {
  if (authConfigId) {
    const params = { path: { id: authConfigId } };
    const { value, username = "", password = "" } = await dataOf(api.POST("/auth-configs/{id}/reveal", { params }));
    return value === undefined ? { "User name": username, Password: password } : { "": value };
  }
  const { secret } = await dataOf(
    webhookId
      ? api.POST("/webhooks/{id}/reveal-secret", { params: { path: { id: webhookId } } })
      : eventTypeId
        ? api.POST("/event-types/{id}/reveal-secret", { params: { path: { id: eventTypeId } } })
        : api.POST("/automation-secret/reveal"),
  );
  return { "": secret };
}

/** Named as the API names them. With none, a value is generated. */
export type BroughtValues = Partial<Record<"secret" | "value" | "username" | "password", string>>;

export interface Replaced {
  /** Left out when the person brought the value. */
  generated?: string;
  previousExpiresAt: string | null;
}

export async function replaceSecret(
  api: Api,
  { webhookId, eventTypeId, authConfigId }: Secret,
  how: Replacement,
  body: BroughtValues,
): Promise<Replaced> {
  if (authConfigId) {
    const params = { path: { id: authConfigId } };
    const { value } = await dataOf(api.POST(`/auth-configs/{id}/${how}`, { params, body }));
    return { generated: value, previousExpiresAt: null };
  }
  const { secret, previousExpiresAt } = await dataOf(
    webhookId
      ? api.POST(`/webhooks/{id}/${how}-secret`, { params: { path: { id: webhookId } }, body })
      : eventTypeId
        ? api.POST(`/event-types/{id}/${how}-secret`, { params: { path: { id: eventTypeId } }, body })
        : api.POST(`/automation-secret/${how}`, { body }),
  );
  return { generated: body.secret ? undefined : secret, previousExpiresAt };
}
