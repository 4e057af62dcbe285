import { expect, test } from "vitest";
import { useInstallation } from "@/testing/installation";
import { newTenant } from "@/testing/tenant";

const app = useInstallation({ workers: 0 });

test("the export has every match, and what a spreadsheet would run stays text", async () => {
  const { api, slug } = await newTenant(app);
  await api.post("/webhooks", { inbox: true, code: "-2", description: '=1+1, "quoted"' });
  for (const type of ["wanted", "other", "wanted"])
    await api.post("/events/batch", { events: Array(600).fill({ type, data: 1 }) });

  const { text, headers } = await api.request("GET", "/deliveries/export?eventType=wanted");
  const [header, ...rows] = text.trimEnd().split("\r\n");
  expect(headers.get("content-disposition")).toBe(`attachment; filename="deliveries-${slug}.csv"`);
  expect(header).toMatch(/^id,createdAt,status,eventType,/);
  expect(new Set(rows).size).toBe(1200);
  expect(rows[0]).toContain(`,'-2,"'=1+1, ""quoted""",`);
});
