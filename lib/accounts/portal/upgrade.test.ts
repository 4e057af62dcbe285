import { expect, onTestFinished, test } from "vitest";
import { migrate } from "@/lib/foundation/migrations/migrate";
import { createOlderDatabase, queryOnce } from "@/testing/database";
import { startInstallation } from "@/testing/installation";
import { openLink, sessionClient } from "@/testing/tenant";

// A row's id is the MD5 of its name, and a key's or link's token is its name.
const STORED_BEFORE = `
  set search_path = hookwright;
  insert into tenant (id, slug, name, brand, default_profile, api_version)
  values (md5('acme')::uuid, 'acme', 'Acme', 'Acme', 'standard', '1');

  insert into api_key (id, tenant_id, name, key_hash, prefix, scopes, revoked_at)
  select md5(name)::uuid, md5(tenant)::uuid, name, sha256(name::bytea), '', '{publish,read,manage}', revoked_at
  from (values ('live', null, null), ('second', null, null), ('revoked', null, now()), ('staff', 'acme', null),
    ('portal', 'acme', null), ('child', 'acme', null), ('grandchild', 'acme', null)) as k (name, tenant, revoked_at);

  insert into audit_entry (id, tenant_id, actor_type, actor_id, actor_name, action, target_id, details)
  select gen_random_uuid(), md5('acme')::uuid, type, 'key_' || ulid_of(md5(maker)::uuid), '', 'api_key.created',
    'key_' || ulid_of(md5(made)::uuid), '{}'
  from (values ('platform-key', 'live', 'staff'), ('portal', null, 'portal'), ('tenant-key', 'portal', 'child'),
    ('tenant-key', 'child', 'grandchild')) as e (type, maker, made);

  insert into audit_entry (id, tenant_id, actor_type, actor_id, actor_name, action, target_name, details, created_at)
  select gen_random_uuid(), md5('acme')::uuid, 'platform-key', 'key_' || ulid_of(md5(maker)::uuid), '',
    'portal_link.created', email, '{}', now() - age
  from (values ('live', 'kept'), ('revoked', 'leaked'), ('live', 'unclear'), ('second', 'unclear')) as e (maker, email),
    unnest('{1 minute,7 hours}'::interval[]) as age;

  insert into portal_link (token_hash, tenant_id, email, role, expires_at)
  select sha256(email::bytea), md5('acme')::uuid, email, 'ADMIN', now() + interval '4 minutes'
  from unnest('{kept,leaked,unclear}'::text[]) as email;

  insert into console_session (id, portal_tenant_id, portal_email, portal_role, created_at, expires_at)
  select md5(email)::uuid, md5('acme')::uuid, email, 'ADMIN', now() - interval '417 minutes', now() + interval '1 hour'
  from unnest('{kept,leaked,unclear}'::text[]) as email;

  insert into app_user (id, email, name, password_hash) values (md5('ada')::uuid, 'ada@example.com', 'Ada', '');
  insert into console_session (id, user_id, expires_at) values (md5('ada')::uuid, md5('ada')::uuid, now() + interval '1 day');

  grant execute on function publish to pg_monitor;`;

test("links, keys and grants that were stored before portals had limits go on within those limits, and portal cookies end", async () => {
  const database = await createOlderDatabase();
  await queryOnce(database.url, STORED_BEFORE);
  const app = await startInstallation({ database, workers: 0, prepare: migrate });
  onTestFinished(app.stop);

  const statuses = (client, ...paths) =>
    Promise.all(
      paths.map(async (path) => (await client.request("GET", path, undefined, { "hookwright-tenant": "acme" })).status),
    );
  const session = async (name) => sessionClient(app, (await app.sql("select md5($1)::uuid as id", name))[0].id);
  const link = (token) => openLink(app, `${app.url}/portal?token=${token}`);

  expect(await statuses(await link("kept"), "/webhooks", "/audit-log", "/api-keys")).toEqual([200, 403, 403]);
  expect([await link("leaked"), await link("unclear")]).toEqual([null, null]);
  for (const ended of ["kept", "leaked", "unclear"]) expect(await statuses(await session(ended), "/me")).toEqual([401]);
  expect(await statuses(await session("ada"), "/me")).toEqual([200]);

  for (const [name, outside] of Object.entries({ live: 200, staff: 200, portal: 403, child: 403, grandchild: 403 })) {
    const key = app.anonymous.with({ authorization: `Bearer ${name}`, "hookwright-tenant": "acme" });
    expect(await statuses(key, "/webhooks", "/audit-log", "/api-keys"), name).toEqual([200, outside, outside]);
    await key.post("/events", { type: "order.created", data: {} });
  }

  const granted = await app.sql(
    `select has_function_privilege(role, 'hookwright.publish(text, text, json, text)', 'execute') as may
     from unnest('{pg_monitor,public}'::text[]) as role`,
  );
  expect(granted).toEqual([{ may: true }, { may: false }]);
});
