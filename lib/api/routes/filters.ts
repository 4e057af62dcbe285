import { filterPreviewInput, filterPreviewSchema } from "@/lib/configuration/filters/filter-schemas";
import { previewFilter } from "@/lib/delivery/history/preview-filter";
import { route } from "../route";

export const filterRoutes = [
  route({
    name: "previewFilter",
    method: "POST",
    path: "/filters/preview",
    summary: "Count the recent events that would pass a filter",
    description:
      "Tries up to 100 events of the given types among the newest 5,000, within 8 MiB and about a second. Nothing is changed.",
    access: "manage",
    body: filterPreviewInput,
    keepRaw: { name: "filter", depth: 1 },
    response: filterPreviewSchema,
    handle: (ctx, { body }) => previewFilter(ctx, body),
  }),
];
