import { z } from "zod";
import { findSetupFailure } from "@/lib/foundation/mail/mail-failures";
import { timestamp } from "@/lib/foundation/schemas/fields";
import { checkDatabase } from "@/lib/reporting/monitoring/check-database";
import { checkDelivery } from "@/lib/reporting/monitoring/check-delivery";
import { statsQuery, statsSchema } from "@/lib/reporting/stats/stats-schemas";
import { viewStats } from "@/lib/reporting/stats/view-stats";
import { route } from "../route";

const healthy = z.object({ status: z.literal("ok") });

export const statusRoutes = [
  route({
    name: "getStats",
    method: "GET",
    path: "/stats",
    summary: "Read outcomes over time, the backlog and the failing webhooks",
    access: "read",
    query: statsQuery,
    response: statsSchema,
    handle: (ctx, { query }) => viewStats(ctx, query),
  }),
  route({
    name: "getEgressAddresses",
    method: "GET",
    path: "/egress-addresses",
    summary: "Read the addresses that requests come from",
    description: "Addresses and ranges for a receiver's allow-list. Empty unless the operator has named them.",
    access: "read",
    response: z.object({ addresses: z.array(z.string()) }),
    handle: ({ settings }) => Promise.resolve({ addresses: settings.egressAddresses }),
  }),
  route({
    name: "getHealth",
    method: "GET",
    path: "/health",
    summary: "Check that the database is reachable",
    access: "public",
    response: healthy.extend({
      installation: z.string().meta({
        description:
          "The same from every process on one database, until PostgreSQL restarts. `hookwright doctor` compares it.",
      }),
    }),
    handle: async (ctx) => ({ status: "ok" as const, installation: await checkDatabase(ctx) }),
  }),
  route({
    name: "getDeliveryHealth",
    method: "GET",
    path: "/health/delivery",
    summary: "Check that deliveries are going out",
    description: "503 when no worker was seen for 60 s, or a delivery that nothing holds back is 5 minutes overdue.",
    access: "public",
    response: healthy,
    async handle(ctx) {
      await checkDelivery(ctx);
      return { status: "ok" as const };
    },
  }),
  route({
    name: "getMailHealth",
    method: "GET",
    path: "/health/mail",
    summary: "Read why e-mail isn't going out",
    description:
      "`failure` is the latest fault of the mail server or of our set-up, and null once an e-mail has gone out.",
    access: "operator",
    response: z.object({ failure: z.object({ reason: z.string(), failedAt: timestamp }).nullable() }),
    handle: async (ctx) => ({ failure: await findSetupFailure(ctx) }),
  }),
];
