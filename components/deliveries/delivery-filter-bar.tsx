"use client";

import type { ReactNode } from "react";
import { allPages } from "@/components/api/client";
import { useTenantQuery } from "@/components/api/use-tenant-query";
import { FilterBar } from "@/components/ui/filter-bar";
import { formatShortTime } from "@/components/ui/format";
import { Select } from "@/components/ui/input";
import { SearchInput } from "@/components/ui/search-input";
import { useWebhooks } from "@/components/webhooks/use-webhooks";
import { DELIVERY_STATUSES } from "./delivery-status";
import { ExportButton } from "./export-button";
import { SearchInputs } from "./searched-list";
import type { Delivery } from "./use-deliveries";
import type { DeliveryFilters } from "./use-delivery-filters";

export function DeliveryFilterBar({ filters }: { filters: DeliveryFilters }): ReactNode {
  const { values, change, fixed } = filters;
  return (
    <FilterBar filters={filters} isLive={!values.q} action={<ExportButton filter={filters.filter} />}>
      <SearchInputs filters={filters} />
      <SearchInput
        label="Type or event id"
        value={values.event ?? ""}
        onChange={(event) => change({ event: event || null })}
        className="sm:w-40"
      />
      <SearchInput
        label="Error code"
        value={values.error ?? ""}
        onChange={(error) => change({ error: error || null })}
        className="sm:w-32"
      />
      {!fixed.status && (
        <Select
          aria-label="Status"
          className="h-8"
          value={values.status ?? ""}
          onChange={({ target }) => change({ status: (target.value as Delivery["status"] | "") || null })}
        >
          <option value="">Any status</option>
          {Object.entries(DELIVERY_STATUSES).map(([status, { label }]) => (
            <option key={status} value={status}>
              {label}
            </option>
          ))}
        </Select>
      )}
      {!fixed.webhookId && <WebhookFilter filters={filters} />}
    </FilterBar>
  );
}

function WebhookFilter({ filters: { values, change } }: { filters: DeliveryFilters }): ReactNode {
  const webhooks = useWebhooks().data?.data ?? [];
  const deleted =
    useTenantQuery(["deleted-webhooks"], (api) =>
      allPages((query) => api.GET("/deleted-webhooks", { params: { query } })),
    ).data?.data ?? [];
  const chosen = values.webhookId ?? "";
  return (
    <Select
      aria-label="Webhook"
      className="h-8 sm:w-40"
      value={chosen}
      onChange={({ target }) => change({ webhookId: target.value || null })}
    >
      <option value="">Any webhook</option>
      {webhooks.map(({ id, code }) => (
        <option key={id} value={id}>
          {code}
        </option>
      ))}
      {deleted.map(({ id, code, deletedAt }) => (
        <option key={id} value={id}>
          {code} (deleted {formatShortTime(deletedAt)})
        </option>
      ))}
      {chosen && ![...webhooks, ...deleted].some(({ id }) => id === chosen) && <option>{chosen}</option>}
    </Select>
  );
}
