import type { TenantContext } from "@/lib/accounts/access/context";
import type { ExecutionView } from "@/lib/delivery/sending/execution-schema";
import { openResponse } from "@/lib/delivery/sending/stored-execution";
import { unpackHeaders } from "@/lib/delivery/sending/stored-headers";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import { urlOrOrigin, seesWholeUrls, showUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import { buildBody } from "@/lib/wire/body";
import type { ProfileName } from "@/lib/wire/profiles";
import type { DeliveryDetail, DeliveryView } from "./delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";

// Every execution repeats the payload, which may have 5 MiB.
const BODY_BYTES_PER_REPLY = 32 * 1024 * 1024;

const WITH_EXECUTIONS = {
  event: true,
  executions: { include: { url: true }, orderBy: [{ attempt: "asc" }, { id: "asc" }] },
} satisfies Prisma.DeliveryInclude;

type Row = Prisma.DeliveryGetPayload<{ include: typeof WITH_EXECUTIONS }> & { webhook: { profile: ProfileName } };

function toExecutionViews(ctx: TenantContext, delivery: Row): ExecutionView[] {
  const event = { ...delivery.event, id: publicId("event", delivery.eventId), data: Buffer.from(delivery.event.data) };
  const firstWithBody = delivery.executions.length - BODY_BYTES_PER_REPLY / event.data.length;
  return delivery.executions.map((execution, index) => {
    const hasBody = execution.requestHeaders !== null && !event.erasedAt && index >= firstWithBody;
    const requestBody = hasBody ? buildBody(delivery.webhook.profile, event, execution.attempt).toString() : null;
    const { id, url, urlSuffix, sealedResponse } = execution;
    const response = sealedResponse && seesWholeUrls(ctx) && openResponse(ctx.keyring, id, sealedResponse);
    const shownUrl = showUrl(ctx, (url ? urlOrOrigin(ctx.keyring, url) : "") + urlSuffix);
    const requestHeaders = unpackHeaders(execution.requestHeaders);
    const responseHeaders = unpackHeaders(execution.responseHeaders);
    return { ...execution, requestHeaders, responseHeaders, ...response, url: shownUrl, requestBody } as ExecutionView;
  });
}

export async function viewDelivery(ctx: TenantContext, id: string): Promise<DeliveryDetail> {
  // Prisma reads each relation with its own statement. One snapshot keeps the executions in step with the status.
  const delivery = await ctx.db.$transaction(
    (tx) =>
      tx.delivery.findFirst({
        where: { id, tenantId: ctx.tenant.id },
        include: { ...WITH_WEBHOOK, ...WITH_EXECUTIONS },
      }),
    { isolationLevel: "RepeatableRead" },
  );
  if (!delivery) throw notFound("delivery");
  const [view] = await toDeliveryViews(ctx, [delivery]);
  return { ...(view as DeliveryView), executions: toExecutionViews(ctx, delivery) };
}
