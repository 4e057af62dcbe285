import { slugFor } from "@/lib/accounts/access/tenant-names";
import type { Receiver } from "./made-up-receivers";
import { ROBOTICS } from "./robotics-scenario";
import type { Scenario } from "./scenario";

type Outages = Receiver["outages"];

const CUSTOMERS: [name: string, eventsPerHour: number, plan: string, outages?: Outages][] = [
  ["Harbour Freight Example", 9, "enterprise", [{ fromHoursAgo: 5, fault: "refused" }]],
  ["Juniper Dental Example", 1, "starter"],
  ["Kestrel Bikes Example", 4, "pro", [{ fromHoursAgo: 15, toHoursAgo: 13, fault: "gateway" }]],
  ["Lantern Books Example", 2, "starter", [{ fromHoursAgo: 90, fault: "expired" }]],
  ["Meadow Grocers Example", 7, "enterprise"],
  ["Otter Coffee Example", 3, "pro", [{ fromHoursAgo: 3, fault: "crash" }]],
  ["Pebble Games Example", 2, "pro"],
  ["Quartz Travel Example", 1, "starter"],
];

/** The one that hasn't paid. */
export const SUSPENDED_SLUG = "quartz-travel";

/** Small tenants that a platform made from its own records, some in trouble. They fill the operator's pages. */
export const SMALL_CUSTOMERS = CUSTOMERS.map(([name, eventsPerHour, plan, outages], index): Scenario => {
  const slug = slugFor(name.replace(" Example", ""));
  const settings = { code: "orders", description: "", url: `https://${slug}.example.com/webhooks`, events: ["*"] };
  const ageDays = 34 - 3 * index;
  return {
    tenant: {
      slug,
      name,
      externalId: `cus_${4100 + 37 * index}`,
      metadata: { plan },
      contactEmails: [`dev@${slug}.example.com`],
    },
    ageDays,
    eventsPerHour,
    eventTypes: ROBOTICS.eventTypes.slice(0, 2),
    authConfigs: [],
    webhooks: [{ ageDays: ageDays - 1, settings, receiver: { latencyMs: 60 + 35 * index, outages } }],
  };
});
