import { randomBytes } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { progress, type Figure } from "../figures";
import type { Rig, Site } from "../rig";
import { treeMegabytes } from "../usage";

const ROWS = 10_000;
const TENANTS = 9000;
const PROFILES = ["standard", "svix", "stripe", "github"];

/** Nothing is sent to these URLs. Their host is an address, so no name server is part of the figure. */
function csv(): string {
  const rows = Array.from({ length: ROWS }, (_, n) => [
    `external:cus_${n % TENANTS}`,
    `hook-${n}`,
    `https://127.0.0.1/hooks/${randomBytes(12).toString("hex")}`,
    "invoice.paid order.*",
    PROFILES[n % PROFILES.length],
    `whsec_${randomBytes(24).toString("base64")}`,
    `Customer ${n % TENANTS} Ltd`,
  ]);
  return ["tenant,code,url,events,profile,secret,tenantName", ...rows.map((row) => row.join())].join("\n");
}

/** From the command's start to its exit. */
async function run(site: Site, args: string[], expected: string): Promise<{ seconds: number; megabytes: number }> {
  progress(`hookwright ${args.join(" ")}`);
  const startedAt = performance.now();
  const command = site.launch(args);
  const { child, finished } = command;
  let megabytes = 0;
  const sampler = setInterval(() => (megabytes = Math.max(megabytes, treeMegabytes(child.pid ?? NaN) || 0)), 250);
  const { code } = await finished;
  clearInterval(sampler);
  if (code !== 0 || !command.output().includes(expected)) throw new Error(command.output());
  return { seconds: (performance.now() - startedAt) / 1000, megabytes };
}

export async function importRows(rig: Rig): Promise<Figure[]> {
  await using site = await rig.newSite();
  writeFileSync(join(site.folder, "webhooks.csv"), csv());
  const [rows, tenants] = [ROWS, TENANTS].map((count) => count.toLocaleString("en"));
  const first = await run(site, ["import", "webhooks.csv"], `Made ${rows} webhooks and ${tenants} tenants`);
  const again = await run(site, ["import", "webhooks.csv"], `${rows} existed already. No differences`);
  const exported = await run(site, ["export", "--output", "export.csv"], `Exported ${rows}`);
  const notes = [
    `At most ${Math.round(first.megabytes)} MB (PSS)`,
    `The same file again takes ${again.seconds.toFixed(1)} s, and an export ${exported.seconds.toFixed(1)} s`,
  ];
  return [
    { measure: `Import ${rows} rows of ${tenants} new tenants`, value: first.seconds, unit: "s", under: 60, notes },
  ];
}
