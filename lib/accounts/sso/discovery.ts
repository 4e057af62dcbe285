import { z } from "zod";
import type { OidcSettings } from "@/lib/foundation/settings/settings";

const TIMEOUT_MS = 5000;

const metadataSchema = z.object({
  issuer: z.string(),
  authorization_endpoint: z.url(),
  token_endpoint: z.url(),
  userinfo_endpoint: z.url(),
  token_endpoint_auth_methods_supported: z.array(z.string()).default(["client_secret_basic"]),
});

export type ProviderMetadata = z.output<typeof metadataSchema>;

/** What the provider must have registered. */
export function redirectUri(publicUrl: string): string {
  return `${publicUrl}/api/auth/callback/sso`;
}

/** The operator named the provider, so it is reached directly, and not by the guarded way that tenants' URLs take. */
export const fetchFromProvider: typeof fetch = (url, init) =>
  fetch(url, { ...init, redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });

/** Reads the provider's metadata, whose `issuer` is spelt as its tokens spell it. A failure names its cause and the fix. */
export async function discoverProvider({ issuer }: OidcSettings): Promise<ProviderMetadata> {
  const url = `${issuer}/.well-known/openid-configuration`;
  const response = await fetchFromProvider(url).catch((error: Error) => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Error(
      `${url} can't be reached (${message || code}). Check HOOKWRIGHT_OIDC_ISSUER and that the provider is up. ` +
        "A private authority goes in NODE_EXTRA_CA_CERTS.",
    );
  });
  const { data } = metadataSchema.safeParse(await response.json().catch(() => null));
  if (!response.ok || !data) {
    throw new Error(
      `${url} answered ${response.status}, without the issuer and its authorization, token and userinfo endpoints. ` +
        "Check HOOKWRIGHT_OIDC_ISSUER.",
    );
  }
  if (URL.parse(data.issuer)?.href.replace(/\/$/, "") !== issuer) {
    throw new Error(`The provider at ${issuer} calls itself ${data.issuer}. HOOKWRIGHT_OIDC_ISSUER must match that.`);
  }
  return data;
}
