import pg from "pg";

/** For a throw-away server whose durability isn't under test. Those of the chaos run and the CLI's tests keep it on. */
export async function turnFsyncOff(serverUrl: string): Promise<void> {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query("ALTER SYSTEM SET fsync = off");
  await client.query("SELECT pg_reload_conf()");
  await client.end();
}
