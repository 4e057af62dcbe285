"use client";

import type { ReactNode } from "react";
import { dataOf } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useTenant } from "@/components/shell/tenant-context";
import { Select } from "@/components/ui/input";

const ANSWERS = new Map([
  [200, "OK"],
  [204, "No Content"],
  [302, "Found"],
  [400, "Bad Request"],
  [401, "Unauthorized"],
  [404, "Not Found"],
  [410, "Gone"],
  [429, "Too Many Requests"],
  [500, "Internal Server Error"],
  [503, "Service Unavailable"],
]);

export function AnswerPicker({ webhookId, status }: { webhookId: string; status: number }): ReactNode {
  const { can } = useTenant();
  const change = useAction(
    (api, answerStatus: number) =>
      dataOf(api.PATCH("/webhooks/{id}/inbox", { params: { path: { id: webhookId } }, body: { answerStatus } })),
    "The inbox's answer is changed",
  );
  return (
    <label className="flex items-center gap-2 text-sm font-medium whitespace-nowrap">
      Answer with
      <Select
        className="h-8 font-normal"
        disabled={!can("manage")}
        value={change.isPending ? change.variables : status}
        onChange={({ target }) => change.mutate(Number(target.value))}
      >
        {[...new Set([...ANSWERS.keys(), status])].map((code) => (
          <option key={code} value={code}>
            {code} {ANSWERS.get(code)}
          </option>
        ))}
      </Select>
    </label>
  );
}
