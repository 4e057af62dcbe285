// The app's own tables, in the PostgreSQL database that Hookwright uses.
import pg from "pg";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL }).on("error", console.error);

export async function createTables() {
  await pool.query(`
    create schema if not exists fernway;
    create table if not exists fernway.accounts (
      id uuid primary key default gen_random_uuid(),
      name text not null,
      email text not null,
      has_tenant boolean not null default false,
      session text not null unique default gen_random_uuid()
    );
    create table if not exists fernway.orders (
      number integer primary key generated always as identity (start with 1042),
      account_id uuid not null references fernway.accounts,
      recipient text not null,
      product text not null,
      total integer not null,
      status text not null default 'placed'
    )`);
}

export async function query(text, ...values) {
  return (await pool.query(text, values)).rows;
}

export async function inTransaction(work) {
  const client = await pool.connect();
  try {
    await client.query("begin");
    await work(client);
    await client.query("commit");
    client.release();
  } catch (error) {
    // Closing the connection rolls back.
    client.release(true);
    throw error;
  }
}
