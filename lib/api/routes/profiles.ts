import { z } from "zod";
import { createProfile, deleteProfile, putProfile, updateProfile } from "@/lib/configuration/profiles/change-profiles";
import { checkProfile } from "@/lib/configuration/profiles/check-profile";
import {
  checkProfileInput,
  createProfileInput,
  profileCheckSchema,
  profileSchema,
  putProfileInput,
  updateProfileInput,
} from "@/lib/configuration/profiles/profile-schemas";
import { listProfiles, viewProfile } from "@/lib/configuration/profiles/view-profiles";
import { Reply, route } from "../route";

const profileList = z.object({ data: z.array(profileSchema) });
const keepRaw = { name: "body", depth: 1 };
const WHEN_IN_USE =
  "Webhooks that use it follow at once. A change that one of them, or its secret, doesn't fit is 409.";

export const profileRoutes = [
  route({
    name: "listProfiles",
    method: "GET",
    path: "/profiles",
    summary: "List the profiles that a webhook can have",
    access: "read",
    response: profileList,
    handle: (ctx) => listProfiles(ctx.db),
  }),
  route({
    name: "listPlatformProfiles",
    method: "GET",
    path: "/platform/profiles",
    summary: "List the built-in profiles and your own",
    access: "platform",
    response: profileList,
    handle: (ctx) => listProfiles(ctx.db),
  }),
  route({
    name: "createProfile",
    method: "POST",
    path: "/platform/profiles",
    summary: "Make a profile of your own",
    access: "platform",
    body: createProfileInput,
    keepRaw,
    response: profileSchema,
    status: 201,
    handle: (ctx, { body }) => createProfile(ctx, body),
  }),
  route({
    name: "checkProfile",
    method: "POST",
    path: "/platform/profiles/check",
    summary: "See whether a profile reproduces a captured request's signature",
    description: "The profile needn't be saved. Nothing is stored or logged, and the capture may be of any age.",
    access: "platform",
    body: checkProfileInput,
    keepRaw,
    response: profileCheckSchema,
    handle: (_, { body }) => Promise.resolve(checkProfile(body)),
  }),
  route({
    name: "getProfile",
    method: "GET",
    path: "/platform/profiles/{id}",
    summary: "Read a profile",
    access: "platform",
    id: "profile",
    response: profileSchema,
    handle: (ctx, { id }) => viewProfile(ctx.db, id),
  }),
  route({
    name: "putProfile",
    method: "PUT",
    path: "/platform/profiles/{id}",
    summary: "Make a profile, or replace all of it",
    description: WHEN_IN_USE,
    access: "platform",
    id: "profile",
    body: putProfileInput,
    keepRaw,
    response: profileSchema,
    otherStatuses: { 201: "Made." },
    async handle(ctx, { idText, body }) {
      const { profile, isNew } = await putProfile(ctx, idText, body);
      return new Reply(isNew ? 201 : 200, profile);
    },
  }),
  route({
    name: "updateProfile",
    method: "PATCH",
    path: "/platform/profiles/{id}",
    summary: "Change a profile",
    description: `Each field that is given is replaced as a whole. ${WHEN_IN_USE}`,
    access: "platform",
    id: "profile",
    body: updateProfileInput,
    keepRaw,
    response: profileSchema,
    handle: (ctx, { id, body }) => updateProfile(ctx, id, body),
  }),
  route({
    name: "deleteProfile",
    method: "DELETE",
    path: "/platform/profiles/{id}",
    summary: "Delete a profile that nothing uses",
    access: "platform",
    id: "profile",
    handle: (ctx, { id }) => deleteProfile(ctx, id),
  }),
];
