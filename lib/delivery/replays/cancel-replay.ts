import type { TenantContext } from "@/lib/accounts/access/context";
import { audit } from "@/lib/accounts/audit/audit";
import { AUDITED_AS, findReplay, toReplayView } from "./find-replays";
import type { ReplayView } from "./replay-schemas";

/** What was handed to the webhooks already still goes out. A replay that has ended is left as it is. */
export async function cancelReplay(ctx: TenantContext, id: string): Promise<ReplayView> {
  const tenantId = ctx.tenant.id;
  const ended = await ctx.db.$transaction(async (tx) => {
    const { count } = await tx.bulkReplay.updateMany({
      where: { id, tenantId, status: "RUNNING" },
      data: { status: "CANCELLED", finishedAt: new Date() },
    });
    const replay = await findReplay(tx, tenantId, id);
    if (count > 0) {
      await tx.bulkReplayCursor.deleteMany({ where: { replayId: id } });
      await audit(
        tx,
        ctx,
        `${AUDITED_AS[replay.kind]}.cancelled`,
        { kind: "replay", id },
        { total: replay.total, replayed: replay.replayed },
      );
    }
    return replay;
  });
  return toReplayView(ctx, ended);
}
