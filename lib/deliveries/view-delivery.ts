import type { TenantContext } from "@/lib/access/context";
import { notFound } from "@/lib/errors/app-error";
import { publicId } from "@/lib/ids/public-id";
import { buildBody } from "@/lib/wire/body";
import type { DeliveryDetail, ExecutionView } from "./delivery-schemas";
import { toDeliveryView, WITH_WEBHOOK } from "./delivery-view";

// Every execution repeats the payload, which may have 5 MiB.
const BODY_BYTES_PER_REPLY = 32 * 1024 * 1024;

export async function viewDelivery({ db, tenant }: TenantContext, id: string): Promise<DeliveryDetail> {
  // Prisma reads each relation with its own statement. One snapshot keeps the executions in step with the status.
  const delivery = await db.$transaction(
    (tx) =>
      tx.delivery.findFirst({
        where: { id, tenantId: tenant.id },
        include: { ...WITH_WEBHOOK, event: true, executions: { orderBy: [{ attempt: "asc" }, { id: "asc" }] } },
      }),
    { isolationLevel: "RepeatableRead" },
  );
  if (!delivery) throw notFound("delivery");

  const event = { ...delivery.event, id: publicId("event", delivery.eventId), data: Buffer.from(delivery.event.data) };
  const firstWithBody = delivery.executions.length - BODY_BYTES_PER_REPLY / event.data.length;
  const executions = delivery.executions.map((execution, index) => {
    const hasBody = execution.requestHeaders !== null && index >= firstWithBody;
    const requestBody = hasBody ? buildBody(delivery.webhook.profile, event, execution.attempt).toString() : null;
    return { ...execution, requestBody } as ExecutionView;
  });
  return { ...toDeliveryView(delivery), executions };
}
