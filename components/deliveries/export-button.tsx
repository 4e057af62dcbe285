"use client";

import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import type { DeliveryQuery } from "./use-deliveries";

function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** A plain link can't name the tenant, which takes a header. */
export function ExportButton({ filter }: { filter: DeliveryQuery }): ReactNode {
  const { api, slug } = useTenant();
  const exporting = useMutation({
    mutationFn: () => dataOf(api.GET("/deliveries/export", { params: { query: filter }, parseAs: "blob" })),
    onSuccess: (file) => save(file, `deliveries-${slug}.csv`),
    onError: (error) => toast.error(error.message),
  });
  return (
    <Button
      className="max-sm:even:col-span-2"
      title="Export as CSV"
      icon={Download}
      busy={exporting.isPending}
      onClick={() => exporting.mutate()}
    >
      <span className="sm:max-2xl:sr-only">Export as CSV</span>
    </Button>
  );
}
