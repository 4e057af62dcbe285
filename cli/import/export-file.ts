import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify/sync";
import { COLUMNS } from "@/lib/configuration/import/import-schemas";
import { StartupError } from "@/lib/foundation/errors";
import type { ApiOptions } from "../api-client";
import { escapeFormula } from "./formulas";
import { withInstallation } from "./installation";
import { count, print } from "./report";

export interface ExportOptions extends ApiOptions {
  output?: string;
}

export function exportFile({ output, ...options }: ExportOptions): Promise<void> {
  return withInstallation(options, async (installation) => {
    // A refused key must not empty the last export.
    let page = await installation.exportPage();
    let written = 0;
    async function* chunks(): AsyncGenerator<string> {
      // The byte-order mark is what tells Excel that this is UTF-8.
      yield `\uFEFF${COLUMNS.join(",")}\r\n`;
      for (;;) {
        yield stringify(
          page.data.map((row) => ({ ...row, events: row.events.join(" ") })),
          // A spreadsheet that splits at semicolons would start a cell, and so a formula, after one that isn't in quotes.
          { columns: COLUMNS, cast: { string: escapeFormula }, record_delimiter: "windows", quoted_match: /[;\t\r\n]/ },
        );
        written += page.data.length;
        if (page.nextCursor === null) return;
        page = await installation.exportPage(page.nextCursor);
      }
    }
    await pipeline(chunks, output ? createWriteStream(output, { mode: 0o600 }) : process.stdout).catch(
      (error: NodeJS.ErrnoException) => {
        const isOutput = error.syscall === "open" || error.syscall === "write";
        throw isOutput ? new StartupError(`${error.path ?? "The export"} can't be written (${error.code}).`) : error;
      },
    );
    await print(process.stdout, []);
    console.error(
      `Exported ${count(written, "webhook")}, without secrets or test inboxes. No filter, transformation or auth config is in it. ` +
        "Their URLs may be credentials, so keep the file private.",
    );
  });
}
