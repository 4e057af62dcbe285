import { z } from "zod";
import { revealAutomationSecret, revealWebhookSecret } from "@/lib/secrets/reveal-secret";
import { route } from "../route";

const revealed = z.object({ secret: z.string() });

export const secretRoutes = [
  route({
    name: "revealWebhookSecret",
    method: "POST",
    path: "/webhooks/{id}/reveal-secret",
    summary: "Reveal a webhook's signing secret",
    access: "reveal",
    id: "webhook",
    response: revealed,
    handle: async (ctx, { id }) => ({ secret: await revealWebhookSecret(ctx, id) }),
  }),
  route({
    name: "revealAutomationSecret",
    method: "POST",
    path: "/automation-secret/reveal",
    summary: "Reveal the tenant's automation secret",
    access: "reveal",
    response: revealed,
    handle: async (ctx) => ({ secret: await revealAutomationSecret(ctx) }),
  }),
];
