import type { Tenant } from "@/lib/foundation/db/generated/client";
import type { Services } from "@/lib/runtime/services";
import type { Permission, Role } from "./permissions";

export interface UserActor {
  kind: "user";
  sessionId: string;
  userId: string;
  email: string;
  name: string;
  isOperator: boolean;
  /** The operator requires a second factor, and this session came by a password alone. */
  mustEnrol: boolean;
}

export interface PortalActor {
  kind: "portal";
  sessionId: string;
  email: string;
  tenantId: string;
  role: Role;
  permissions: readonly Permission[];
}

interface KeyActor {
  keyId: string;
  name: string;
  /** What its request calls `tenant`, if that is the one that it names. */
  tenantName?: string;
}

export interface TenantKeyActor extends KeyActor {
  kind: "tenant-key";
  tenant: Tenant;
  /** Its scopes and its areas. */
  permissions: readonly Permission[];
}

export interface PlatformKeyActor extends KeyActor {
  kind: "platform-key";
  /** The one that its request names, which is read with the key. */
  tenant?: Tenant;
}

export type SessionActor = UserActor | PortalActor;
export type Actor = SessionActor | TenantKeyActor | PlatformKeyActor;

export interface PublicContext extends Services {
  /** The caller's network address. */
  address: string;
}

export interface ActorContext<Who extends Actor = Actor> extends PublicContext {
  actor: Who;
}

/** Only `enterTenant` makes one, so holding it proves that the actor belongs in the tenant. */
export interface TenantContext<Who extends Actor = Actor> extends ActorContext<Who> {
  tenant: Tenant;
  permissions: readonly Permission[];
}
