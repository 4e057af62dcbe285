import { useQuery } from "@tanstack/react-query";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { ROLE_PERMISSIONS } from "@/lib/accounts/access/permissions";
import { capitalsProblem } from "@/lib/accounts/access/tenant-names";
import type { Me, Membership } from "./use-me";

/** `/me` lists only so many of the operator's tenants. */
const MAX_LISTED = 250;

interface Lookup {
  tenant: Membership | undefined;
  pending: boolean;
  error: Error | null;
}

/** The operator is an owner everywhere. */
export function asOwner(tenant: Schemas["Tenant"]): Membership {
  return { ...tenant, role: "OWNER", permissions: [...ROLE_PERMISSIONS.OWNER] };
}

/** The tenant with this slug, listed or not, if the person may open it. */
export function useTenantBySlug(me: Me, slug: string): Lookup {
  const listed = me.tenants.find((tenant) => tenant.slug === slug);
  const enabled = !listed && me.isOperator && slug !== "" && !capitalsProblem(slug);
  const { data, isPending, error } = useQuery({
    queryKey: ["me", "tenant", slug],
    async queryFn(): Promise<Membership | null> {
      const [tenant] = (await dataOf(accountApi.GET("/tenants", { params: { query: { slug } } }))).data;
      return tenant ? asOwner(tenant) : null;
    },
    enabled,
  });
  return { tenant: listed ?? data ?? undefined, pending: enabled && isPending, error };
}

function plain(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").trim().toLowerCase();
}

type Match = Pick<Membership, "id" | "slug" | "name">;

/** The tenants that have the text in their name or slug, and first the one whose slug it is. */
export function useTenantMatches(me: Me, text: string): Omit<Lookup, "tenant"> & { tenants: Match[] } {
  const search = plain(text);
  const enabled = search !== "" && me.isOperator && me.tenants.length >= MAX_LISTED;
  const { data, isPending, error } = useQuery({
    queryKey: ["me", "matches", search],
    queryFn: () => dataOf(accountApi.GET("/platform/tenants", { params: { query: { search } } })),
    enabled,
  });
  const listed = me.tenants.filter(({ slug, name }) => slug.includes(search) || plain(name).includes(search));
  const unlisted = data?.data.filter(({ id }) => !listed.some((tenant) => tenant.id === id)) ?? [];
  const isExact = ({ slug }: Match): number => Number(slug === search);
  const tenants = [...listed, ...unlisted].toSorted((a, b) => isExact(b) - isExact(a));
  return { tenants, pending: enabled && isPending, error };
}
