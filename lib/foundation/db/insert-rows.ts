import type { Prisma } from "./generated/client";
import type { Transaction } from "./prisma";

interface Rows {
  tenant: Prisma.TenantCreateManyInput;
  tenant_webhook: Prisma.WebhookCreateManyInput;
  webhook_lane: Prisma.LaneCreateManyInput;
  stored_url: Prisma.StoredUrlCreateManyInput;
  signing_secret: Prisma.SigningSecretCreateManyInput;
  audit_entry: Prisma.AuditEntryCreateManyInput;
}

function toColumns(row: object): Record<string, unknown> {
  const columns: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(row) as [string, unknown][]) {
    if (value === undefined) continue;
    const column = field.replace(/[A-Z]/g, "_$&").toLowerCase();
    columns[column] = value instanceof Uint8Array ? `\\x${Buffer.from(value).toString("hex")}` : value;
  }
  return columns;
}

/**
 * `createMany` with one parameter for all the rows: Prisma takes longer to compile thousands than PostgreSQL does to
 * store them. A field that only some rows have is null in the others, whatever its default.
 */
export async function insertRows<Table extends keyof Rows>(
  tx: Transaction,
  table: Table,
  rows: Rows[Table][],
): Promise<void> {
  if (rows.length === 0) return;
  const records = rows.map(toColumns);
  const columns = [...new Set(records.flatMap((record) => Object.keys(record)))].map((name) => `"${name}"`).join();
  await tx.$executeRawUnsafe(
    `insert into hookwright.${table} (${columns})
     select ${columns} from json_populate_recordset(null::hookwright.${table}, $1::text::json)`,
    JSON.stringify(records),
  );
}
