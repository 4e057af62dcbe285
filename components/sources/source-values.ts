import { PROVIDERS, type Source } from "./providers";

export interface SourceValues {
  adapter: Source["adapter"];
  name: string;
  credentials: Record<string, string>;
  /** The optional credentials that are to go. */
  removed: Record<string, boolean>;
  webhookId: string;
  /** As typed: entries on lines of their own, or with commas between them. */
  allowedSourceIps: string;
}

interface SourceFields {
  name: string;
  credentials: Record<string, string | null>;
  webhookId?: string;
  allowedSourceIps: string[];
}

export function valuesOf(source?: Source): SourceValues {
  const credentials = Object.values(PROVIDERS).flatMap((provider) => provider.credentials);
  return {
    adapter: source?.adapter ?? "twilio",
    name: source?.name ?? "",
    credentials: Object.fromEntries(credentials.map(({ name }) => [name, ""])),
    removed: Object.fromEntries(credentials.map(({ name }) => [name, false])),
    webhookId: source?.webhookId ?? "",
    allowedSourceIps: source?.allowedSourceIps.join("\n") ?? "",
  };
}

/** What was left empty is left out: a new source is told that it is required, and one that exists keeps it. */
export function fieldsOf(values: SourceValues): SourceFields {
  const typed = PROVIDERS[values.adapter].credentials.map(
    ({ name }) => [name, values.credentials[name] || (values.removed[name] ? null : "")] as const,
  );
  return {
    name: values.name,
    credentials: Object.fromEntries(typed.filter(([, value]) => value !== "")),
    webhookId: (values.adapter === "signed" && values.webhookId) || undefined,
    allowedSourceIps: values.allowedSourceIps.split(/[\s,;]+/).filter(Boolean),
  };
}
