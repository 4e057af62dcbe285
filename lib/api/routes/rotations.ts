import { z } from "zod";
import { revealedValues } from "@/lib/configuration/auth-configs/auth-config-schemas";
import { listRotations } from "@/lib/configuration/rotations/find-rotations";
import {
  finishedRotationSchema,
  finishRotationInput,
  rotationSchema,
  startedRotationSchema,
  startRotationInput,
  updateRotationInput,
} from "@/lib/configuration/rotations/rotation-schemas";
import { finishRotation, moveToStep, revealNewValue } from "@/lib/configuration/rotations/rotation-steps";
import { startRotation } from "@/lib/configuration/rotations/start-rotation";
import { testRotation } from "@/lib/delivery/sending/send-test-event";
import { idOf } from "@/lib/foundation/schemas/fields";
import { pageOf, pageQuery } from "@/lib/foundation/schemas/pages";
import { route } from "../route";

export const rotationRoutes = [
  route({
    name: "listRotations",
    method: "GET",
    path: "/rotations",
    summary: "List the rotations that are under way",
    access: "read",
    query: pageQuery,
    response: pageOf(rotationSchema),
    handle: (ctx, { query }) => listRotations(ctx, query),
  }),
  route({
    name: "startRotation",
    method: "POST",
    path: "/rotations",
    summary: "Replace a secret, and pause its webhooks until the new one is installed",
    description: "Until it is finished, a webhook that comes to carry the secret is paused too.",
    access: "manage",
    body: startRotationInput,
    response: startedRotationSchema,
    status: 201,
    handle: (ctx, { body }) => startRotation(ctx, body),
  }),
  route({
    name: "updateRotation",
    method: "PATCH",
    path: "/rotations/{id}",
    summary: "Note which step a rotation has reached",
    access: "manage",
    id: "rotation",
    body: updateRotationInput,
    response: rotationSchema,
    handle: (ctx, { id, body }) => moveToStep(ctx, id, body.step),
  }),
  route({
    name: "revealRotation",
    method: "POST",
    path: "/rotations/{id}/reveal",
    summary: "Reveal a rotation's new value",
    description: "This works also for a secret that can't be revealed once the rotation is finished.",
    access: "reveal",
    id: "rotation",
    response: revealedValues.extend({ secret: z.string().optional() }),
    handle: (ctx, { id }) => revealNewValue(ctx, id),
  }),
  route({
    name: "testRotation",
    method: "POST",
    path: "/rotations/{id}/test-signature",
    summary: "Send one of a rotation's webhooks a test event, and keep the outcome",
    access: "manage",
    id: "rotation",
    body: z.strictObject({ webhookId: idOf("webhook") }),
    response: rotationSchema,
    handle: (ctx, { id, body }) => testRotation(ctx, id, body.webhookId),
  }),
  route({
    name: "finishRotation",
    method: "POST",
    path: "/rotations/{id}/finish",
    summary: "Finish a rotation, and resume the webhooks that it paused",
    access: "manage",
    id: "rotation",
    body: finishRotationInput,
    response: finishedRotationSchema,
    handle: async (ctx, { id, body }) => ({ resumed: await finishRotation(ctx, id, body.resume) }),
  }),
];
