import { createReadStream } from "node:fs";
import { createResetLinkFromCli } from "@/lib/accounts/users/create-reset-link";
import { cliSetupInput, setUpFromCli } from "@/lib/configuration/setup/setup-from-cli";
import { StartupError } from "@/lib/foundation/errors";
import { validate } from "@/lib/foundation/schemas/validate";
import { loadSettings } from "./load-settings";
import { withServices } from "./one-off-commands";

const MAX_SECRET_BYTES = 4096;

export interface SetupOptions {
  email: string;
  name?: string;
  tenant?: string;
  passwordFile?: string;
  keyFile?: string;
}

/** Standard output gets a key that this run chose, and nothing else. */
export async function setUp({ passwordFile, keyFile, ...options }: SetupOptions): Promise<void> {
  if (passwordFile === "-" && keyFile === "-") {
    throw new StartupError("Standard input can hold the password or the key, but not both.");
  }
  // For .env, which may have the two variables.
  loadSettings();
  const password = await readSecret("--password-file", passwordFile, "HOOKWRIGHT_SETUP_PASSWORD");
  const key = await readSecret("--key-file", keyFile, "HOOKWRIGHT_SETUP_KEY");
  const input = validate(cliSetupInput, { ...options, password, key });

  await withServices(async (services) => {
    const { notes, newKey, needsLink } = await setUpFromCli(services, input);
    console.error(notes.join("\n"));
    if (newKey) console.log(newKey);
    if (!needsLink) return;
    const link = await createResetLinkFromCli(services, input.email);
    console.error(`The operator chooses a password at this link, which works once, for an hour:\n\n  ${link}\n`);
  });
}

async function readSecret(option: string, file: string | undefined, variable: string): Promise<string | undefined> {
  const text =
    file === undefined
      ? process.env[variable]
      : await readShortText(file).catch((error: Error) => {
          throw new StartupError(`Can't read ${option}, which must be a short text in UTF-8: ${error.message}`);
        });
  // A secret store's failed look-up often ends so. Going on would put a key or a link in the job's log.
  if (text?.trim() === "") throw new StartupError(`${file === undefined ? variable : option} is given, but empty.`);
  return text;
}

async function readShortText(file: string): Promise<string> {
  if (file === "-" && process.stdin.isTTY) throw new Error("a terminal would show what is typed, so pipe it in.");
  let bytes = Buffer.alloc(0);
  for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
    bytes = Buffer.concat([bytes, chunk as Buffer]);
    if (bytes.length > MAX_SECRET_BYTES) throw new Error(`it has over ${MAX_SECRET_BYTES} bytes.`);
  }
  return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
}
