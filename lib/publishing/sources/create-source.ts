import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { refuseIfAny } from "@/lib/foundation/errors";
import { newId } from "@/lib/foundation/ids/ulid";
import { sourceAsTarget } from "./find-source";
import { pluginWebhookProblems } from "./plugin-webhook-problems";
import { adapterPath, SOURCE_KINDS } from "./source-kinds";
import type { CreateSourceInput, SourceView } from "./source-schemas";
import { sealCredentials } from "./stored-credentials";
import { viewSource } from "./view-sources";

export async function createSource(ctx: TenantContext, input: CreateSourceInput): Promise<SourceView> {
  const { adapter, name = SOURCE_KINDS[adapter].title, allowedSourceIps = [] } = input;
  const id = newId();
  const tenantId = ctx.tenant.id;
  const webhookId = input.adapter === "signed" ? input.webhookId : null;
  const sealedCredentials = sealCredentials(ctx.keyring, id, input.credentials ?? {});

  await ctx.db.$transaction(async (tx) => {
    if (webhookId) refuseIfAny(await pluginWebhookProblems(tx, tenantId, webhookId));
    const source = await tx.source.create({
      data: { id, tenantId, adapter, name, sealedCredentials, allowedSourceIps, webhookId },
    });
    await audit(tx, ctx, "source.created", sourceAsTarget(source), { adapter: adapterPath(adapter) });
  });
  return viewSource(ctx, id);
}
