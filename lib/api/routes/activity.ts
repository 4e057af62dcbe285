import { z } from "zod";
import { auditEntrySchema, auditQuery, listAuditLog } from "@/lib/accounts/audit/list-audit-log";
import { MAX_SEARCH_LENGTH, searchedPageOf } from "@/lib/delivery/history/search-schemas";
import { requiredText } from "@/lib/foundation/schemas/fields";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { markReadInput, notificationPage } from "@/lib/reporting/notifications/notification-schemas";
import { listNotifications, markRead } from "@/lib/reporting/notifications/read-notifications";
import { search } from "@/lib/reporting/search/search";
import { searchResultSchema } from "@/lib/reporting/search/search-schemas";
import { route } from "../route";

export const activityRoutes = [
  route({
    name: "listNotifications",
    method: "GET",
    path: "/notifications",
    summary: "List notifications",
    access: "read",
    query: pageQuery,
    response: notificationPage,
    handle: (ctx, { query }) => listNotifications(ctx, query),
  }),
  route({
    name: "markNotificationsRead",
    method: "POST",
    path: "/notifications/read",
    summary: "Mark notifications as read, for the whole tenant",
    access: "manage",
    body: markReadInput,
    handle: (ctx, { body }) => markRead(ctx, body.ids ?? null),
  }),
  route({
    name: "listAuditLog",
    method: "GET",
    path: "/audit-log",
    summary: "List who did what in the tenant",
    access: "read",
    area: "staff",
    query: auditQuery,
    response: pageOf(auditEntrySchema),
    handle: (ctx, { query }) => listAuditLog(ctx, query),
  }),
  route({
    name: "listPlatformAuditLog",
    method: "GET",
    path: "/platform-audit-log",
    summary: "List changes to platform keys and passwords",
    access: "operator",
    query: auditQuery,
    response: pageOf(auditEntrySchema),
    handle: (ctx, { query }) => listAuditLog(ctx, query),
  }),
  route({
    name: "search",
    method: "GET",
    path: "/search",
    summary: "Find something by its id, idempotency key, tag, code or text",
    description:
      "It gives the first few of each. To look further for the text, pass `q` and `nextCursor` to `GET /events`.",
    access: "read",
    query: z.strictObject({ q: requiredText(MAX_SEARCH_LENGTH) }),
    response: searchedPageOf(searchResultSchema),
    handle: (ctx, { query }) => search(ctx, query.q),
  }),
];
