import type { TenantContext } from "@/lib/access/context";
import type { Prisma } from "@/lib/db/generated/client";
import { publicId } from "@/lib/ids/public-id";
import { buildBody } from "@/lib/wire/body";
import type { ProfileName } from "@/lib/wire/profiles";
import type { ExecutionView } from "./delivery-schemas";

// Every execution repeats the payload, which may have 5 MiB.
const BODY_BYTES_PER_REPLY = 32 * 1024 * 1024;

export const WITH_EXECUTIONS = {
  event: true,
  executions: { orderBy: [{ attempt: "asc" }, { id: "asc" }] },
} satisfies Prisma.DeliveryInclude;

type Row = Prisma.DeliveryGetPayload<{ include: typeof WITH_EXECUTIONS }> & { webhook: { profile: ProfileName } };

export function toExecutionViews(_ctx: TenantContext, delivery: Row): ExecutionView[] {
  const event = { ...delivery.event, id: publicId("event", delivery.eventId), data: Buffer.from(delivery.event.data) };
  const firstWithBody = delivery.executions.length - BODY_BYTES_PER_REPLY / event.data.length;
  return delivery.executions.map((execution, index) => {
    const hasBody = execution.requestHeaders !== null && index >= firstWithBody;
    const requestBody = hasBody ? buildBody(delivery.webhook.profile, event, execution.attempt).toString() : null;
    return { ...execution, requestBody } as ExecutionView;
  });
}
