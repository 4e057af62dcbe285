import { rekey, type Progress } from "@/lib/foundation/encryption/rekey";
import { StartupError } from "@/lib/foundation/errors";
import { count } from "./import/report";
import { withServices } from "./one-off-commands";
import { stopSignal } from "./stop-signal";

const PROGRESS_MS = 2000;
const MAX_ROWS_NAMED = 20;

/** A line for each pass that changed something, and one every two seconds while there is nothing else to say. */
function showProgress(): (progress: Progress) => void {
  let shownAt: number | undefined;
  return ({ place, pass, scanned, resealed, isPassOver }) => {
    shownAt ??= performance.now();
    if (!(isPassOver && resealed > 0) && performance.now() - shownAt < PROGRESS_MS) return;
    shownAt = performance.now();
    const counts = `${count(scanned, "row")} read, ${resealed.toLocaleString("en")} re-encrypted`;
    console.error(`${place}, pass ${pass}: ${counts}${isPassOver ? "" : "…"}`);
  };
}

export function rekeyDatabase({ despiteDamage }: { despiteDamage?: boolean }): Promise<void> {
  const signal = stopSignal();
  return withServices(async ({ pool, keyring, settings }) => {
    const rekeying = { pool, keyring, signal, tell: console.error };
    const { resealed, unreadable } = await rekey(rekeying, showProgress(), despiteDamage).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      throw new StartupError("Interrupted. Keep the old key, and run `hookwright rekey` again to go on.");
    });
    console.log(`Re-encrypted ${count(resealed, "value")}.`);
    if (unreadable.length > 0) {
      const rows = unreadable.slice(0, MAX_ROWS_NAMED).map((row) => `  ${row}\n`);
      console.error(`No key opens what is encrypted in ${count(unreadable.length, "row")}:\n\n${rows.join("")}`);
      if (!despiteDamage) {
        throw new StartupError(
          "Keep the old key. If an earlier one is missing, add it to HOOKWRIGHT_OLD_SECRET_KEYS, and run this again. " +
            "Otherwise they are damaged, and `hookwright rekey --despite-damage` finishes without them.",
        );
      }
    }
    const what = unreadable.length > 0 ? "nothing else" : "nothing";
    console.log(`The last pass found ${what} under any key but HOOKWRIGHT_SECRET_KEY.`);
    if (settings.oldSecretKeys.length === 0) return;
    console.log(
      "The old key can go from HOOKWRIGHT_OLD_SECRET_KEYS. Keep it for as long as you keep backups from before now.",
    );
  });
}
