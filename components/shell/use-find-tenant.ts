import { useQuery } from "@tanstack/react-query";
import { accountApi, dataOf } from "@/components/api/client";
import { ROLE_PERMISSIONS } from "@/lib/accounts/access/permissions";
import { capitalsProblem } from "@/lib/accounts/access/tenant-names";
import type { Me, Membership } from "./use-me";

const MAX_LISTED = 250;

/** `/me` lists only so many of the operator's tenants. */
export function hasUnlistedTenants(me: Me): boolean {
  return me.isOperator && me.tenants.length >= MAX_LISTED;
}

interface Lookup {
  tenant: Membership | undefined;
  pending: boolean;
  error: Error | null;
}

/** The tenant with this slug, listed or not, if the person may open it. */
export function useTenantBySlug(me: Me, slug: string): Lookup {
  const listed = me.tenants.find((tenant) => tenant.slug === slug);
  const enabled = !listed && me.isOperator && slug !== "" && !capitalsProblem(slug);
  const { data, isPending, error } = useQuery({
    queryKey: ["me", "tenant", slug],
    async queryFn(): Promise<Membership | null> {
      const [tenant] = (await dataOf(accountApi.GET("/tenants", { params: { query: { slug } } }))).data;
      return tenant ? { ...tenant, role: "OWNER", permissions: [...ROLE_PERMISSIONS.OWNER] } : null;
    },
    enabled,
  });
  return { tenant: listed ?? data ?? undefined, pending: enabled && isPending, error };
}

function plain(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();
}

/** The tenant whose slug is the text, then the listed ones that have it in their name or slug. */
export function useTenantMatches(me: Me, text: string): Omit<Lookup, "tenant"> & { tenants: Membership[] } {
  const wanted = plain(text);
  const { tenant: exact, ...state } = useTenantBySlug(me, wanted);
  const partial = me.tenants.filter(
    ({ slug, name }) => slug !== wanted && (slug.includes(wanted) || plain(name).includes(wanted)),
  );
  return { ...state, tenants: exact ? [exact, ...partial] : partial };
}
