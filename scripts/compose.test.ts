import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { SETTING_NAMES } from "@/lib/foundation/settings/parse-settings";

const { name, services, volumes } = parse(readFileSync("compose.yaml", "utf8"), { merge: true });

/** The image fixes the first three, and a container is one process. */
const LEFT_OUT = ["HOST", "PORT", "HOOKWRIGHT_DATA_DIR", "HOOKWRIGHT_WEB_PROCESSES", "HOOKWRIGHT_WORKER_PROCESSES"];
/** They describe the containers' own network. */
const FIXED = ["HOOKWRIGHT_INTERNAL_URL", "HOOKWRIGHT_METRICS_PORT"];

test.each(["migrate", "web", "worker"])("Compose passes every setting on to %s", (service) => {
  const { environment, volumes: mounts } = services[service];
  const isPassedOn = (setting: string) =>
    environment[setting] === null || new RegExp(`^\\$\\{(EXTERNAL_)?${setting}\\b`).test(environment[setting]);
  const kept = [...SETTING_NAMES, "NODE_EXTRA_CA_CERTS"].filter((setting) => !isPassedOn(setting));
  expect(kept.sort()).toEqual([...LEFT_OUT, ...FIXED].sort());
  expect(environment.NODE_EXTRA_CA_CERTS).toContain(`:+${mounts[0].target}}`);
});

test("Compose trusts the gateway only behind a port on loopback, and finds the volume of an existing installation", () => {
  expect(services.web.environment.HOOKWRIGHT_TRUSTED_PROXIES).toContain("gateway");
  expect(services.web.ports).toEqual([expect.stringMatching(/^127\.0\.0\.1:/)]);
  expect({ name, volumes, postgres: services.postgres }).toMatchObject({
    name: "hookwright",
    volumes: { database: null },
    postgres: { image: expect.stringMatching(/^postgres:17\b/), volumes: ["database:/var/lib/postgresql/data"] },
  });
});
