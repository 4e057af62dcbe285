import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { BODY_LIMIT } from "@/lib/api/read-body";
import {
  catalogueInput,
  RAW_IN_CATALOGUE,
  type CatalogueChanges,
} from "@/lib/configuration/event-types/platform-type-schemas";
import { replaceCatalogue } from "@/lib/configuration/event-types/platform-types";
import { AppError, StartupError } from "@/lib/foundation/errors";
import { parseJsonBody } from "@/lib/foundation/json/json-body";
import { validate } from "@/lib/foundation/schemas/validate";
import { callApi, findApi, PLATFORM_KEY_ADVICE, Refused, type ApiOptions } from "../api-client";
import { printResult } from "../one-off-commands";
import { readCatalogueFile, type CatalogueFile } from "./catalogue-file";

export interface SyncOptions extends ApiOptions {
  dryRun?: boolean;
}

function report({ added, changed, removed }: CatalogueChanges, dryRun: boolean): string {
  const lines = [
    ...added.map((name) => `+ ${name}`),
    ...changed.map(({ name, fields }) => `~ ${name} (${fields.join(", ")})`),
    ...removed.map((name) => `- ${name}`),
  ];
  if (lines.length === 0) return "The catalogue is up to date.";
  const counts = `${added.length} added, ${changed.length} changed, ${removed.length} removed.`;
  return [...lines, dryRun ? `Dry run, so nothing was saved: ${counts}` : counts].join("\n");
}

async function save({ body }: CatalogueFile, { dryRun = false, ...options }: SyncOptions): Promise<void> {
  if (body.length > BODY_LIMIT) throw new AppError("too_large", "Its types take over 5 MiB, with their schemas.");
  // Whatever is wrong with its form is said before a database is started.
  const catalogue = validate(catalogueInput, await parseJsonBody("sync", body, RAW_IN_CATALOGUE));
  const { url, key, local } = findApi(options, PLATFORM_KEY_ADVICE);
  if (key) {
    const path = `/platform/event-types?dryRun=${dryRun}`;
    const connection = { url, key, keyAdvice: PLATFORM_KEY_ADVICE, stop: new AbortController().signal };
    console.log(report(await callApi(connection, "PUT", path, body), dryRun));
  } else if (local) {
    await printResult(async ({ db }) =>
      report(await replaceCatalogue(db, COMMAND_LINE, catalogue, { dryRun }), dryRun),
    );
  } else {
    throw new StartupError(PLATFORM_KEY_ADVICE);
  }
}

export async function sync(path: string, options: SyncOptions): Promise<void> {
  const file = await readCatalogueFile(path).catch((error: unknown) => {
    throw error instanceof StartupError ? new StartupError(`${path}: ${error.message}`) : error;
  });
  await save(file, options).catch((error: unknown) => {
    const isAboutFile = error instanceof AppError || (error instanceof Refused && error.status === 422);
    if (!isAboutFile) throw error;
    const problems = Object.entries(error.fields ?? {}).map(([field, problem]) => `${field}: ${problem}`);
    const lines = (problems.length > 0 ? problems : [error.message]).map((line) => `${path}: ${file.reword(line)}`);
    throw new StartupError(lines.join("\n"));
  });
}
