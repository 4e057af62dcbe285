import type { IncomingHttpHeaders } from "node:http";
import type { z } from "zod";
import type {
  Actor,
  ActorContext,
  PlatformKeyActor,
  PublicContext,
  SessionActor,
  TenantContext,
  UserActor,
} from "@/lib/accounts/access/context";
import type { Area, Permission } from "@/lib/accounts/access/permissions";
import type { FieldProblems } from "@/lib/foundation/errors";
import type { KeptRaw } from "@/lib/foundation/json/json-body";
import type { PathKind } from "./path-id";

/** Who may call a route. A permission means an actor who has it in the request's tenant. */
export type Access =
  Exclude<Permission, Area> | "public" | "authenticated" | "session" | "account" | "platform" | "operator";

export type ContextFor<Who extends Access> = Who extends Permission
  ? TenantContext<Who extends "portal" ? PlatformKeyActor | UserActor : Actor>
  : Who extends "public"
    ? PublicContext
    : Who extends "account" | "operator"
      ? ActorContext<UserActor>
      : ActorContext<Who extends "session" ? SessionActor : Actor>;

interface RouteInput<Query, Body> {
  /** The stored id behind the path's `{id}`. */
  id: string;
  /** The path's `{id}` as it was written, for a thing that may not exist yet. */
  idText: string;
  query: Query;
  body: Body;
  headers: IncomingHttpHeaders;
  /** Whether the caller's key and its tenant weren't read, because the route `checksKeyItself`. */
  isRecalled: boolean;
}

/** A reply with another status than the route's usual one. */
export class Reply<Value> {
  constructor(
    readonly status: number,
    readonly value: Value,
  ) {}
}

type Result<Schema> = Schema extends z.ZodType ? z.output<Schema> | Reply<z.output<Schema>> : void;

interface RouteDefinition<Who extends Access, Query extends z.ZodObject, Body extends z.ZodType, Schema> {
  /** The operation's name in the OpenAPI document. */
  name: string;
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: `/${string}`;
  summary: string;
  description?: string;
  access: Who;
  /** Set for a route that a portal doesn't reach by itself. */
  area?: Area;
  /**
   * Set if `handle` succeeds only by a statement that checks the caller's key and its tenant's version, which then
   * needn't be read before. If it refuses a recalled key, it is called again with a fresh context.
   */
  checksKeyItself?: true;
  /** Set if a session may call it that has yet to set up the second factor that is required of it. */
  beforeEnrolment?: true;
  /** Set if the body may name the tenants. The platform then needs no header, and without one `ctx` has no tenant. */
  tenantInBody?: true;
  /** What the path's `{id}` names. If it is a tenant, the permission is checked in that one. */
  id?: PathKind;
  query?: Query;
  body?: Body;
  /** The members of the body whose bytes must be kept. */
  keepRaw?: KeptRaw;
  /**
   * For a body whose fields are all optional. When some are malformed, this finds what is wrong with the others, so
   * that one refusal names every bad field.
   */
  findProblems?(ctx: ContextFor<Who>, id: string, wellFormed: z.output<Body>): Promise<FieldProblems>;
  /** The fields that may leave. Without it, the reply is 204. */
  response?: Schema;
  /** 200 unless given. */
  status?: 201 | 202;
  /** What each other status that a `Reply` may carry means. */
  otherStatuses?: Record<number, string>;
  /** The media type of a route that answers with a file, as a `Response`. */
  file?: string;
  handle(
    ctx: ContextFor<Who>,
    input: RouteInput<z.output<Query>, z.output<Body>>,
  ): Promise<NoInfer<Result<Schema>> | Response> | NoInfer<Result<Schema>>;
}

export type Route = RouteDefinition<Access, z.ZodObject, z.ZodType, z.ZodType | undefined>;

/** One definition gives the access check, the validation, the reply's fields and the OpenAPI operation. */
export function route<
  Who extends Access,
  Query extends z.ZodObject,
  Body extends z.ZodType,
  Schema extends z.ZodType | undefined = undefined,
>(definition: RouteDefinition<Who, Query, Body, Schema>): Route {
  return definition;
}
