import type { Scenario } from "./scenario";

const SKUS = ["ARM-6", "GRIP-2", "LIDAR-360", "SERVO-40"];
const customer = (serial: number): string => `cus_${200 + ((serial * 7) % 340)}`;
const amount = (serial: number): number => 4900 + ((serial * 37) % 90) * 1500;
const order = (serial: number): object => ({ order: `ord_${serial}`, customer: customer(serial) });
const invoice = (serial: number): object => ({
  invoice: `inv_${serial}`,
  customer: customer(serial),
  amount: amount(serial),
  currency: "EUR",
});

/** A shop with every profile but `callback`, an outage that is over and one that isn't. */
export const ROBOTICS: Scenario = {
  tenant: { slug: "acme", name: "Acme Robotics", brand: "Acme" },
  ageDays: 110,
  eventsPerHour: 45,
  liveTypes: ["order.created", "invoice.paid", "order.shipped"],
  eventTypes: [
    {
      name: "order.created",
      description: "A customer placed an order. It isn't paid yet.",
      weight: 30,
      data: (serial) => ({
        ...order(serial),
        total: amount(serial),
        items: [{ sku: SKUS[serial % SKUS.length], quantity: 1 + (serial % 3) }],
      }),
    },
    {
      name: "order.shipped",
      description: "The parcel left the warehouse.",
      weight: 22,
      data: (serial) => ({ ...order(serial), tracking: `https://parcels.example.com/${serial}` }),
    },
    {
      name: "order.refunded",
      description: "An order was refunded, in part or in full.",
      weight: 4,
      data: (serial) => ({ ...order(serial), amount: amount(serial), reason: "damaged" }),
    },
    { name: "invoice.paid", description: "An invoice was paid in full.", weight: 24, data: invoice },
    {
      name: "invoice.payment_failed",
      description: "A charge was declined. It is tried again in three days.",
      weight: 6,
      data: (serial) => ({ ...invoice(serial), code: "insufficient_funds" }),
    },
    {
      name: "customer.updated",
      description: "A customer's contact or billing details changed.",
      weight: 14,
      data: (serial) => ({ customer: customer(serial), email: `${customer(serial)}@example.com`, changed: ["email"] }),
    },
  ],
  authConfigs: [
    { ageDays: 97, input: { type: "BASIC", name: "ERP login", username: "acme", password: "made-up-password" } },
    {
      ageDays: 62,
      input: {
        type: "API_KEY",
        name: "Warehouse gateway",
        value: "made-up-key-0123456789",
        location: { in: "HEADER", name: "X-Api-Key" },
      },
    },
    {
      ageDays: 62,
      input: {
        type: "HMAC",
        name: "Warehouse body signature",
        location: { in: "HEADER", name: "X-Signature", prefix: "sha256=" },
      },
    },
  ],
  webhooks: [
    {
      ageDays: 104,
      settings: {
        code: "billing",
        description: "Keeps the ledger in step",
        url: "https://billing.example.com/webhooks/acme",
        events: ["invoice.*", "order.refunded"],
      },
      receiver: { latencyMs: 85 },
    },
    {
      ageDays: 80,
      authConfigs: ["ERP login"],
      settings: {
        code: "legacy-erp",
        description: "Customer records, until the migration",
        url: "https://erp.example.net/api/inbound",
        events: ["customer.*"],
      },
      receiver: { latencyMs: 420, outages: [{ fromHoursAgo: 2.5, fault: "expired" }] },
    },
    {
      ageDays: 61,
      authConfigs: ["Warehouse gateway", "Warehouse body signature"],
      settings: {
        code: "warehouse",
        description: "Starts picking and packing",
        url: "https://warehouse.example.org/v2/orders",
        events: ["order.created", "order.refunded"],
        profile: "partner",
      },
      receiver: {
        latencyMs: 190,
        outages: [
          { fromHoursAgo: 9.5, toHoursAgo: 7.5, fault: "maintenance" },
          { fromHoursAgo: 100, toHoursAgo: 99.6, fault: "refused" },
        ],
      },
    },
    {
      ageDays: 45,
      rotatedDaysAgo: 2,
      settings: {
        code: "crm-plugin",
        description: "Shows orders beside each contact",
        url: "https://crm.example.com/plugins/acme/events",
        events: ["customer.*", "order.*"],
        profile: "plugin",
      },
      receiver: { latencyMs: 140, outages: [{ fromHoursAgo: 53, toHoursAgo: 52, fault: "throttled" }] },
    },
    {
      ageDays: 30,
      settings: {
        code: "dunning-rule",
        description: "Opens a ticket for a declined charge",
        url: "https://rules.example.com/run/dunning",
        events: ["invoice.payment_failed"],
        profile: "automation",
      },
      receiver: { latencyMs: 240 },
    },
    {
      ageDays: 18,
      pausedHoursAgo: 1.5,
      settings: {
        code: "analytics",
        description: "Paused while its tables are rebuilt",
        url: "https://analytics.example.com/collect",
        events: ["order.shipped", "invoice.paid"],
      },
      receiver: { latencyMs: 45 },
    },
  ],
};
