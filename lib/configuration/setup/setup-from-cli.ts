import type { z } from "zod";
import { broughtKey } from "@/lib/accounts/api-keys/api-key-schemas";
import { ensureSetupKey } from "@/lib/accounts/api-keys/create-key-from-cli";
import { COMMAND_LINE } from "@/lib/accounts/audit/audit";
import { slug } from "@/lib/accounts/tenants/tenant-schemas";
import { firstPasswordHash, passwordMatches } from "@/lib/accounts/users/passwords";
import { newPassword } from "@/lib/accounts/users/user-schemas";
import type { Transaction } from "@/lib/foundation/db/prisma";
import { conflict } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import type { Services } from "@/lib/runtime/services";
import { createFirstTenant, createOperator, lockSetup, setupInput } from "./complete-setup";

export const cliSetupInput = setupInput
  .pick({ email: true, name: true })
  .extend({
    password: newPassword.regex(/^\P{Cc}*$/u, "Expected one line of text, as a sign-in form can take it."),
    tenant: slug,
    key: broughtKey,
  })
  .partial({ name: true, password: true, tenant: true, key: true });

type CliSetupInput = z.output<typeof cliSetupInput>;

export interface SetupResult {
  /** What was done, what was there, and where that differs from what was asked. */
  notes: string[];
  /** Only if this run chose it. */
  newKey?: string;
  /** This run made an operator who has no way to sign in yet. */
  needsLink: boolean;
}

/** Makes the operator and a platform key, unless they exist. It changes nothing that does, and all or nothing is made. */
export function setUpFromCli(services: Services, input: CliSetupInput): Promise<SetupResult> {
  return services.db.$transaction(async (tx) => {
    const isFirst = await lockSetup(tx);
    const notes = await (isFirst ? makeOperator : compareOperator)(tx, services, input);
    const { note, newKey } = await ensureSetupKey(tx, input.key);
    return { notes: [...notes, note], newKey, needsLink: isFirst && !input.password && !services.settings.oidc };
  });
}

async function makeOperator(tx: Transaction, services: Services, input: CliSetupInput): Promise<string[]> {
  const { settings, keyring } = services;
  const { email, name = email.replace(/@.*/, "").slice(0, 100), password, tenant } = input;
  const id = newId();
  const passwordHash = password ? await firstPasswordHash(settings, password) : null;
  await createOperator(tx, COMMAND_LINE, { id, email, name, passwordHash });
  const how = !password && settings.oidc ? " with single sign-on" : "";
  const notes = [`Made the operator ${email}, who signs in at ${settings.publicUrl}${how}.`];
  if (!tenant) return notes;

  // A platform key from `key create` can make tenants before there is any user.
  if (await tx.tenant.findUnique({ where: { slug: tenant } }))
    return [...notes, `The tenant ${tenant} exists already.`];
  await createFirstTenant(tx, { ...COMMAND_LINE, keyring }, id, { slug: tenant });
  return [...notes, `Made the tenant ${tenant}.`];
}

/** People change their passwords and delete tenants, so such differences are told, and fail no deployment. */
async function compareOperator(tx: Transaction, { settings }: Services, input: CliSetupInput): Promise<string[]> {
  const { email, name, password, tenant } = input;
  const operator = await tx.user.findFirstOrThrow({ where: { isOperator: true } });
  if (operator.email !== email) {
    const message = `Hookwright is already set up, and its operator is ${operator.email}, not ${email}.`;
    throw conflict("already_set_up", `${message} Nothing was changed.`);
  }

  const notes = [`The operator ${email} exists already.`];
  const reset = `\`hookwright user reset-password ${email}\` prints a link at which to set one.`;
  if (name && name !== operator.name) notes.push(`Their name is ${operator.name}, not ${name}, and stays so.`);
  if (operator.passwordHash === null) {
    if (password || !settings.oidc) notes.push(`They have no password, and this run has set none. ${reset}`);
  } else if (password && !(await passwordMatches(operator.passwordHash, password))) {
    notes.push(`Their password isn't the given one, and stays as it is. ${reset}`);
  }
  if (tenant && !(await tx.tenant.findUnique({ where: { slug: tenant } }))) {
    notes.push(`There is no tenant ${tenant}, and only the first run makes one. Use the console or the API.`);
  }
  return notes;
}
