/** SQL: whether the tenant `t` is a customer. One that is being erased is gone, and the platform's own is nobody's. */
export const IS_CUSTOMER = "t.status <> 'ERASING' and not t.is_platform";

/** SQL: the tenant `t` as a `TenantReference`. */
export const TENANT_REFERENCE =
  "json_build_object('id', t.id, 'slug', t.slug, 'name', t.name, 'externalId', t.external_id)";
