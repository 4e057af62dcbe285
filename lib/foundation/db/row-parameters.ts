interface ColumnType<Value> {
  /** PostgreSQL's own number for the type, which never changes. */
  oid: number;
  size(value: Value): number;
  /** Answers with where it ended. */
  write(value: Value, into: Buffer, at: number): number;
}

const POSTGRES_EPOCH = Date.UTC(2000, 0, 1);
// Dimensions, whether any element may be null, the elements' type, their number, and the first one's index.
const HEADER_BYTES = 20;

const asUtf8 = (oid: number): ColumnType<string> => ({
  oid,
  size: (text) => Buffer.byteLength(text),
  write: (text, into, at) => at + into.write(text, at),
});

function fixed<Value>(oid: number, bytes: number, write: ColumnType<Value>["write"]): ColumnType<Value> {
  return { oid, size: () => bytes, write };
}

const TYPES = {
  text: asUtf8(25),
  json: asUtf8(114),
  bool: fixed<boolean>(16, 1, (value, into, at) => into.writeUInt8(Number(value), at)),
  int4: fixed<number>(23, 4, (value, into, at) => into.writeInt32BE(value, at)),
  float8: fixed<number>(701, 8, (value, into, at) => into.writeDoubleBE(value, at)),
  timestamptz: fixed<Date>(1184, 8, (time, into, at) =>
    into.writeBigInt64BE(BigInt(time.getTime() - POSTGRES_EPOCH) * 1000n, at),
  ),
  uuid: fixed<string>(2950, 16, (id, into, at) => {
    if (id.length !== 36 || into.write(id.replaceAll("-", ""), at, 16, "hex") !== 16) throw new Error("Not a uuid.");
    return at + 16;
  }),
};

type Columns = Record<string, keyof typeof TYPES>;
type ValueOf<Type> = Type extends ColumnType<infer Value> ? Value : never;
type RowOf<Given extends Columns> = { [Name in keyof Given]?: ValueOf<(typeof TYPES)[Given[Name]]> | null };

export interface RowParameters<Row> {
  /** A query that gives the rows back from the statement's first parameters, numbered from 1 in the column `n`. */
  select: string;
  /** The number of the first parameter after them. */
  next: number;
  values(rows: Row[]): Buffer[];
}

/** In the format that PostgreSQL's `array_recv` reads. */
function binaryArray(type: ColumnType<unknown>, values: unknown[]): Buffer {
  let bytes = HEADER_BYTES + 4 * values.length;
  for (const value of values) if (value !== null && value !== undefined) bytes += type.size(value);
  const array = Buffer.allocUnsafe(bytes);
  let at = 0;
  for (const word of [1, 1, type.oid, values.length, 1]) at = array.writeInt32BE(word, at);
  for (const value of values) {
    const start = at + 4;
    const isNull = value === null || value === undefined;
    const end = isNull ? start : type.write(value, array, start);
    array.writeInt32BE(isNull ? -1 : end - start, at);
    at = end;
  }
  return array;
}

/**
 * Passes a batch of rows to a statement as one binary array a column, so that the server parses nothing. pg itself can
 * send an array only as text, which it has to escape and the server to unescape.
 */
export function rowParameters<const Given extends Columns>(given: Given): RowParameters<RowOf<Given>> {
  const columns = Object.entries({ ...given, n: "int4" } as Columns);
  return {
    select: `select ${columns.map(([name, type], index) => `unnest($${index + 1}::${type}[]) as "${name}"`).join(", ")}`,
    next: columns.length + 1,
    values: (rows) =>
      columns.map(([name, type]) =>
        binaryArray(
          TYPES[type],
          rows.map((row, index) => (name === "n" ? index + 1 : row[name])),
        ),
      ),
  };
}
