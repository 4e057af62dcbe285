import type { TenantContext } from "@/lib/accounts/access/context";
import { refOf, storedProfiles } from "@/lib/configuration/profile-store/find-profiles";
import { openResponse } from "@/lib/delivery/sending/stored-execution";
import { unpackHeaders } from "@/lib/delivery/sending/stored-headers";
import type { Prisma } from "@/lib/foundation/db/generated/client";
import { urlOrOrigin, seesWholeUrls, showUrl } from "@/lib/foundation/encryption/stored-urls";
import { notFound } from "@/lib/foundation/errors";
import { publicId } from "@/lib/foundation/ids/public-id";
import { buildBody } from "@/lib/wire/body";
import { withUrl } from "@/lib/wire/request";
import type { DeliveryDetail, DeliveryView } from "./delivery-schemas";
import { toDeliveryViews, WITH_WEBHOOK } from "./delivery-view";

// Every execution repeats the payload, which may have 5 MiB.
const BODY_BYTES_PER_REPLY = 32 * 1024 * 1024;

const WITH_EXECUTIONS = {
  event: true,
  executions: { include: { url: true }, orderBy: [{ attempt: "asc" }, { id: "asc" }] },
} satisfies Prisma.DeliveryInclude;

type ExecutionView = DeliveryDetail["executions"][number];
type Row = Prisma.DeliveryGetPayload<{ include: typeof WITH_EXECUTIONS & typeof WITH_WEBHOOK }>;

async function toExecutionViews(ctx: TenantContext, delivery: Row): Promise<ExecutionView[]> {
  const { webhook, executions } = delivery;
  const event = { ...delivery.event, id: publicId("event", delivery.eventId), data: Buffer.from(delivery.event.data) };
  const deliveryId = publicId("delivery", delivery.id);
  const profileOf = await storedProfiles(
    ctx.db,
    executions.map((execution) => refOf(execution, webhook)),
  );
  const largestBody = Math.max(...executions.map(({ requestBody }) => (requestBody ?? event.data).length));
  const firstWithBody = executions.length - BODY_BYTES_PER_REPLY / largestBody;
  return executions.map((execution, index) => {
    const { id, attempt, urlSuffix, sealedResponse, startedAt: now } = execution;
    const profile = profileOf(refOf(execution, webhook));
    const storedUrl = execution.url ? urlOrOrigin(ctx.keyring, execution.url) : "";
    const url = showUrl(ctx, storedUrl || urlSuffix);
    // No envelope has the brand.
    const facts = { event, brand: "", url, deliveryId, executionId: publicId("execution", id), attempt, now };
    const sentHeaders = unpackHeaders(execution.requestHeaders);
    const isTransformed = execution.requestBody !== null;
    const isWithheld = isTransformed && execution.refreshedMembers !== null;
    const hasBody = sentHeaders && !event.erasedAt && index >= firstWithBody;
    return {
      ...execution,
      isTransformed,
      requestHeaders: sentHeaders && withUrl(profile, sentHeaders, url),
      requestBody:
        hasBody && !isWithheld ? Buffer.from(execution.requestBody ?? buildBody(profile, facts)).toString() : null,
      responseHeaders: unpackHeaders(execution.responseHeaders),
      ...(sealedResponse && seesWholeUrls(ctx) && openResponse(ctx.keyring, id, sealedResponse)),
      url: showUrl(ctx, storedUrl + urlSuffix),
      // It may quote the source.
      ...(execution.error === "transform_failed" && !ctx.permissions.includes("manage") && { errorDetail: null }),
    } as ExecutionView;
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
  return { ...(view as DeliveryView), executions: await toExecutionViews(ctx, delivery) };
}
