import { previewTransform } from "@/lib/delivery/transforms/preview-transform";
import { previewTransformInput, transformPreviewSchema } from "@/lib/delivery/transforms/transform-schemas";
import { route } from "../route";

export const transformRoutes = [
  route({
    name: "previewTransform",
    method: "POST",
    path: "/transforms/preview",
    summary: "Run a transformation on a stored event or an example, and read what it returns and logs",
    description:
      "Nothing is sent or stored, and no fresh fields are fetched. A function that fails is answered with 200 and `error`.",
    access: "manage",
    body: previewTransformInput,
    response: transformPreviewSchema,
    handle: (ctx, { body }) => previewTransform(ctx, body),
  }),
];
