import { listOf, text, withoutRepeats } from "@/lib/foundation/schemas/fields";
import { cidrList } from "@/lib/foundation/settings/setting-values";

const entry = text(60)
  // A caller's address is compared in its IPv4 form, so the mapped one would match nobody.
  .overwrite((typed) => typed.replace(/^::ffff:(?=[\d.]+$)/i, ""))
  .refine((typed) => !/[\s,]/.test(typed) && cidrList.safeParse(typed).data?.length === 1, {
    error: (issue) => `"${String(issue.input)}" isn't an address or a range such as 203.0.113.0/24.`,
  });

export const allowedSourceIps = listOf(entry, 0, 200)
  .nullable()
  .transform((entries) => withoutRepeats(entries ?? []))
  .meta({ description: "Addresses and CIDR ranges that may call. Empty admits all." });

/** The list is kept as it was typed, in which a single address has no prefix length. */
export function allowedRanges(entries: string[]): string[] {
  return cidrList.parse(entries.join(","));
}
