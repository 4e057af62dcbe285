import { PrismaPg } from "@prisma/adapter-pg";
import type { Pool } from "pg";
import { PrismaClient, type Prisma } from "./generated/client";

export type Database = PrismaClient;
export type Transaction = Prisma.TransactionClient;

export function createDatabase(pool: Pool): Database {
  return new PrismaClient({
    adapter: new PrismaPg(pool, { schema: "hookwright" }),
    // The pool limits the wait for a free connection. Opening one to a distant server may take longer.
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
    // The longer formats quote the call's arguments.
    errorFormat: "minimal",
  });
}

/** Text for Prisma's `contains` or `startsWith`, which pass LIKE's wildcards through. */
export function literally(text: string): string {
  return text.replace(/[\\%_]/g, "\\$&");
}

/** Makes the transactions that name the same subject take turns, for rules that span several rows. */
export async function advisoryLock(tx: Transaction, ...subjects: string[]): Promise<void> {
  await tx.$executeRaw`
    select pg_advisory_xact_lock(hashtextextended('hookwright:' || subject, 0))
    from unnest(${subjects}::text[]) as subject`;
}

/** Any number of transactions may hold this at once, but none beside one that has the subject's `advisoryLock`. */
export async function sharedAdvisoryLock(tx: Transaction, subject: string): Promise<void> {
  await tx.$executeRaw`select pg_advisory_xact_lock_shared(hashtextextended(${`hookwright:${subject}`}, 0))`;
}
