import { deleteTenant } from "@/lib/delivery/erasure/delete-tenant";
import { eraseEventData } from "@/lib/delivery/erasure/erase-event-data";
import { route } from "../route";

export const erasureRoutes = [
  route({
    name: "deleteTenant",
    method: "DELETE",
    path: "/tenants/{id}",
    summary: "Delete a tenant, and erase all that is stored of it",
    description:
      "At once, nothing more is accepted or sent for it, and its slug and external id are free. A worker then erases " +
      "its rows. A repeat that names it by its id answers the same.",
    access: "platform",
    id: "tenant",
    handle: (ctx, { idText }) => deleteTenant(ctx, idText),
  }),
  route({
    name: "eraseEventData",
    method: "DELETE",
    path: "/events/{id}/data",
    summary: "Erase an event's data, and the stored responses and inbox requests that may repeat it",
    description:
      "Its waiting deliveries end unsent as `data_erased`, and none can be replayed. Its type, tags and idempotency " +
      "key stay. It is safe to repeat.",
    access: "manage",
    area: "staff",
    id: "event",
    handle: (ctx, { id }) => eraseEventData(ctx, id),
  }),
];
