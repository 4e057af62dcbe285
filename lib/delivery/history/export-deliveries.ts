import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { TenantContext } from "@/lib/accounts/access/context";
import { deliverySchema, type HistoryFilter } from "./delivery-schemas";
import { listDeliveries } from "./list-deliveries";

const ROWS_AT_ONCE = 1000;
const COLUMNS = [
  "id",
  "createdAt",
  "status",
  "eventType",
  "eventId",
  "webhookCode",
  "webhookDescription",
  "webhookId",
  "attempts",
  "lastStatusCode",
  "lastError",
  "lastDurationMs",
  "lastAttemptAt",
  "nextAttemptAt",
  "deliveredAt",
  "webhookStatus",
  "waitReason",
  "skipReason",
];

/** Every match as CSV, newest first, read only as fast as it is taken. A spreadsheet sees no cell as a formula. */
export async function* exportDeliveries(ctx: TenantContext, filter: HistoryFilter): AsyncGenerator<Buffer> {
  let cursor: string | undefined;
  do {
    const page = await listDeliveries(ctx, { ...filter, cursor, limit: ROWS_AT_ONCE });
    const rows = page.data.map((delivery) => z.encode(deliverySchema, delivery));
    const isFirst = cursor === undefined;
    // The byte-order mark is what tells Excel that this is UTF-8.
    yield Buffer.from(
      stringify(rows, {
        columns: COLUMNS,
        header: isFirst,
        bom: isFirst,
        escape_formulas: true,
        record_delimiter: "windows",
        quoted_match: /[;\t\r\n]/,
      }),
    );
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
}
