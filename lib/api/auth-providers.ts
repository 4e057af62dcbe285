import { CredentialsSignin, customFetch, type Account, type Profile } from "next-auth";
import type { Provider } from "next-auth/providers";
import Credentials from "next-auth/providers/credentials";
import type { PublicContext } from "@/lib/accounts/access/context";
import { signIn, type SignInResult } from "@/lib/accounts/sessions/sign-in";
import { signInByLink } from "@/lib/accounts/sessions/sign-in-links";
import { discoverProvider, fetchFromProvider } from "@/lib/accounts/sso/discovery";
import { readClaims, type ProviderUser } from "@/lib/accounts/sso/read-claims";
import type { OidcSettings } from "@/lib/foundation/settings/settings";

function asText(field: unknown): string {
  return typeof field === "string" ? field : "";
}

/** next-auth's "user" is our session, and its id the session's token. */
function asUser(result: SignInResult): { id: string } {
  if ("refusal" in result) throw Object.assign(new CredentialsSignin(), { code: result.refusal });
  return { id: result.sessionToken };
}

export function credentialsProviders(ctx: PublicContext): Provider[] {
  return [
    Credentials({
      id: "password",
      credentials: { email: {}, password: {}, code: {} },
      authorize: async ({ email, password, code }) =>
        asUser(await signIn(ctx, asText(email), asText(password), asText(code))),
    }),
    Credentials({
      id: "link",
      credentials: { token: {}, password: {}, code: {} },
      authorize: async ({ token, password, code }) =>
        asUser(await signInByLink(ctx, asText(token), asText(password), asText(code))),
    }),
  ];
}

export async function ssoProvider(oidc: OidcSettings): Promise<Provider> {
  const { issuer, token_endpoint_auth_methods_supported: methods } = await discoverProvider(oidc);
  return {
    id: "sso",
    name: "Single sign-on",
    type: "oidc",
    issuer,
    clientId: oidc.clientId,
    clientSecret: oidc.clientSecret,
    client: { token_endpoint_auth_method: methods.includes("client_secret_basic") ? undefined : "client_secret_post" },
    checks: ["pkce", "state", "nonce"],
    // The ID token is still required and checked. This makes `profile` the answer of userinfo.
    idToken: false,
    [customFetch]: fetchFromProvider,
  };
}

/** next-auth has checked the ID token by now, and that userinfo is about the same subject. */
export function providerUserOf({ id_token = "" }: Account, userinfo: Profile): ProviderUser {
  const [, payload = ""] = id_token.split(".");
  return readClaims(JSON.parse(Buffer.from(payload, "base64url").toString()) as Profile, userinfo);
}
