// A TOY SIGN-IN, to be replaced with yours: it has no password, verifies no address, and its sessions never end.
import { query } from "./database.mjs";
import { saveTenant } from "./hookwright.mjs";

/** Only once, so that a tenant which was deleted stays so. */
export async function ensureTenant(account) {
  if (account.has_tenant) return;
  await saveTenant(account);
  await query("update fernway.accounts set has_tenant = true where id = $1", account.id);
}

export async function signUp({ name, email }) {
  const [account] = await query("insert into fernway.accounts (name, email) values ($1, $2) returning *", name, email);
  // Signing up doesn't depend on Hookwright. If this fails, the tenant is made when the portal is first opened.
  await ensureTenant(account).catch(console.error);
  return account;
}

export function sessionCookie(account) {
  return `fernway-session=${account?.session ?? ""}; Path=/; HttpOnly; SameSite=Lax`;
}

export async function signedInAccount({ headers }) {
  const session = /(?:^|; )fernway-session=([\w-]+)/.exec(headers.cookie ?? "")?.[1];
  return (await query("select * from fernway.accounts where session = $1", session))[0];
}
