/** The part of a Prisma transaction client that this needs. Yours has it, whatever its schema. */
interface RawQueries {
  $queryRaw<Rows>(query: TemplateStringsArray, ...values: unknown[]): Promise<Rows>;
}

export interface Event {
  /** A slug, an id or `external:ID`. */
  tenant: string;
  type: string;
  data: unknown;
  idempotencyKey?: string;
  tags?: string[];
}

/**
 * Publishes as part of the transaction: sent if it commits, never if it rolls back. Resolves with the event's id, or
 * with null if there is no such tenant, which leaves the transaction free to commit.
 *
 *     await prisma.$transaction(async (tx) => {
 *       const order = await tx.order.create({ data: { total: 4200 } });
 *       await publishInTransaction(tx, { tenant: "acme", type: "order.created", data: order });
 *     });
 */
export async function publishInTransaction(
  tx: RawQueries,
  { tenant, type, data, idempotencyKey, tags = [] }: Event,
): Promise<string | null> {
  // The data goes as text and is cast to json. By way of jsonb, its keys would be reordered.
  const [{ id }] = await tx.$queryRaw<[{ id: string | null }]>`
    select hookwright.try_publish(
      ${tenant}, ${type}, ${JSON.stringify(data)}::text::json, ${idempotencyKey ?? null}, ${tags}::text[]
    ) as id`;
  return id;
}
