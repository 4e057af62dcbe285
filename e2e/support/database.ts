import pg from "pg";
import type { Role } from "@/lib/accounts/access/permissions";
import { newId } from "@/lib/foundation/ids/ulid";
import { installation, OPERATOR, type Account } from "./installation";

/** For what the API can't arrange, such as ageing rows. */
export async function sql(text: string, values: unknown[] = []) {
  const client = new pg.Client(installation().databaseUrl);
  await client.connect();
  try {
    return (await client.query<Record<string, unknown>>(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** A new person in a tenant, whose password is a copy of the operator's. */
export async function addMember(tenantSlug: string, role: Role): Promise<Account> {
  const id = newId();
  const email = `${role.toLowerCase()}-${id.slice(-8)}@example.com`;
  await sql(
    `with person as (
       insert into hookwright.app_user (id, email, name, password_hash)
       select $1, $2, 'Grace Example', password_hash from hookwright.app_user where email = $3
     )
     insert into hookwright.tenant_member (id, tenant_id, user_id, role)
     select $1, id, $1, $5 from hookwright.tenant where slug = $4`,
    [id, email, OPERATOR.email, tenantSlug, role],
  );
  return { email, password: OPERATOR.password };
}
