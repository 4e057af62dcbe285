import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { exportWebhooks } from "@/lib/configuration/import/export-webhooks";
import type { ExportedRow, ImportInput, ImportResult } from "@/lib/configuration/import/import-schemas";
import { importWebhooks } from "@/lib/configuration/import/import-webhooks";
import { StartupError } from "@/lib/foundation/errors";
import type { Page } from "@/lib/foundation/schemas/pages";
import { callApi, findApi, PLATFORM_KEY_ADVICE, type ApiOptions } from "../api-client";
import { withServices } from "../one-off-commands";

const PAGE_SIZE = 250;

export interface Installation {
  importRows(input: ImportInput): Promise<ImportResult>;
  exportPage(cursor?: string): Promise<Page<ExportedRow>>;
}

/** With a key it is reached through the API, and otherwise through this machine's database. */
export async function withInstallation(
  options: ApiOptions,
  use: (installation: Installation) => Promise<void>,
): Promise<void> {
  const { url, key, local } = findApi(options, PLATFORM_KEY_ADVICE);
  if (key) {
    const connection = { url, key, keyAdvice: PLATFORM_KEY_ADVICE, stop: new AbortController().signal };
    return use({
      importRows: (input) => callApi(connection, "POST", "/platform/import", input),
      exportPage: (cursor = "") => callApi(connection, "GET", `/platform/export?limit=${PAGE_SIZE}&cursor=${cursor}`),
    });
  }
  if (!local) throw new StartupError(PLATFORM_KEY_ADVICE);
  return withServices((services) =>
    use({
      importRows: (input) => importWebhooks({ ...services, ...COMMAND_LINE }, input),
      exportPage: (cursor) => exportWebhooks(services, { limit: PAGE_SIZE, cursor }),
    }),
  );
}
