import type { CSSProperties, ReactNode } from "react";
import { cn } from "./class-names";
import { SelectBox, type RowSelection } from "./row-selection";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /** The narrowest screen that has room for the column. */
  from?: keyof typeof FROM;
  /** Takes the spare width, and cuts its text short instead of widening the table. */
  grow?: boolean;
  align?: "right";
  muted?: boolean;
  /** Holds buttons: the header is for screen readers, and clicks don't reach the row's link. */
  actions?: boolean;
}

const FROM = { sm: "max-sm:hidden", md: "max-md:hidden", lg: "max-lg:hidden", xl: "max-xl:hidden" };

/** Put this on one link or button in a row, and the whole row opens it. */
export const ROW_LINK =
  "outline-none after:absolute after:inset-0 focus-visible:after:outline-2 focus-visible:after:-outline-offset-2 focus-visible:after:outline-accent-ink";

function cellClass<Row>(column: Column<Row>): string {
  return cn(
    "px-2 whitespace-nowrap first:pl-3 last:pr-3 sm:px-3 sm:first:pl-4 sm:last:pr-4",
    column.from && FROM[column.from],
    column.grow ? "w-full max-w-0 truncate sm:w-[calc(var(--grow-share)*2)] md:w-(--grow-share)" : "w-px",
    (column.align ?? column.actions) && "text-right",
  );
}

const SELECT_CELL = "relative w-8 min-w-8 sm:w-9 sm:min-w-9";

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Gives each row a checkbox. */
  selection?: RowSelection<Row>;
}

export function Table<Row extends { id: string }>({ label, columns, rows, selection }: TableProps<Row>): ReactNode {
  const share = { "--grow-share": `${44 / Math.max(1, columns.filter(({ grow }) => grow).length)}%` } as CSSProperties;
  return (
    <div className="relative overflow-x-auto rounded-lg border">
      <table aria-label={label} style={share} className="w-full text-sm tabular-nums">
        <thead className="bg-sunken text-left text-xs text-muted">
          <tr>
            {selection && (
              <th scope="col" className={SELECT_CELL}>
                <span className="sr-only">Selected</span>
                <SelectBox
                  label="Select all on this page"
                  checked={selection.selected.length > 0 && selection.selected.length === selection.selectable.length}
                  partly={selection.selected.length > 0 && selection.selected.length < selection.selectable.length}
                  onChange={(checked) => selection.set(checked ? selection.selectable : [])}
                />
              </th>
            )}
            {columns.map((column) => (
              <th key={column.header} scope="col" className={cn("h-9 font-medium", cellClass(column))}>
                <span className={cn(column.actions && "sr-only")}>{column.header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr
              key={row.id}
              className={cn(
                "relative border-t",
                selection?.selected.includes(row) ? "bg-accent-soft" : "hover:bg-sunken",
              )}
            >
              {selection && (
                <td className={SELECT_CELL}>
                  {selection.selectable.includes(row) && (
                    <SelectBox
                      label={`Select ${selection.nameOf(row)}`}
                      checked={selection.selected.includes(row)}
                      onChange={(checked) =>
                        selection.set(
                          checked ? [...selection.selected, row] : selection.selected.filter((other) => other !== row),
                        )
                      }
                    />
                  )}
                </td>
              )}
              {columns.map((column) => (
                <td
                  key={column.header}
                  className={cn(
                    "h-11 py-2",
                    cellClass(column),
                    column.muted && "text-muted",
                    column.actions && "relative z-1",
                  )}
                >
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A row's name with a quieter line under it. */
export function TwoLines({ below, children }: { below: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      <span className="block truncate font-medium">{children}</span>
      <span className="block truncate text-xs text-muted">{below}</span>
    </>
  );
}
