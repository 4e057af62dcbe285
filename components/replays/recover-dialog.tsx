"use client";

import { useRouter } from "next/navigation";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { dataOf } from "@/components/api/client";
import { useRefresh } from "@/components/api/use-tenant-query";
import { HeldWarning } from "@/components/secrets/rotation-notices";
import { useHoldingRotation } from "@/components/secrets/use-rotations";
import { useTenant } from "@/components/shell/tenant-context";
import { RadioCard } from "@/components/ui/choice";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field, FieldGroup } from "@/components/ui/field";
import { formatShortTime } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { RelativeTime } from "@/components/ui/relative-time";
import { TIME_PRESETS } from "@/components/ui/time-range";
import type { Webhook } from "@/components/webhooks/use-webhooks";
import { ReplayCounts } from "./replay-counts";
import { useCount } from "./use-count";

const CHOSEN = "Another time";

/** The first is the default: one success in the middle of an outage hides when it began. */
function presetsNow(): { label: string; since?: string }[] {
  return [
    { label: "All" },
    ...TIME_PRESETS.map(({ label, hours }) => ({
      label,
      since: new Date(Date.now() - hours * 3_600_000).toISOString(),
    })),
  ];
}

function describeRecovery({ status, ordered }: Webhook): string {
  const enabling = status === "ENABLED" ? "" : "enables the webhook, ";
  const order = ordered ? "They go behind what is waiting, oldest first." : "They may arrive in any order.";
  return `Do this once the receiver works again. It ${enabling}sends what is waiting now, and replays the dead letters that are counted below. ${order}`;
}

export function RecoverDialog({ webhook, onClose }: { webhook: Webhook; onClose: () => void }): ReactNode {
  const { api, href } = useTenant();
  const router = useRouter();
  const refresh = useRefresh();
  const rotation = useHoldingRotation(webhook.id);
  // Fixed when the dialog opens, so that the time which is shown and counted is the one which is sent.
  const [presets] = useState(presetsNow);
  const [choice, setChoice] = useState(presets[0]?.label);
  const [typed, setTyped] = useState<string>();
  const since = choice === CHOSEN ? typed : presets.find(({ label }) => label === choice)?.since;
  const isComplete = choice !== CHOSEN || typed !== undefined;
  const path = { id: webhook.id };
  const [counts, countAgainIfChanged] = useCount(
    ["recovery", webhook.id, since],
    () => dataOf(api.GET("/webhooks/{id}/recover", { params: { path, query: { since } } })),
    isComplete,
  );
  const oldest = isComplete && !counts.isFetching && counts.data?.oldestCreatedAt;

  async function recover(): Promise<void> {
    const body = { since, until: counts.data?.countedAt, expectedCount: counts.data?.deadLetters };
    const { replay } = await dataOf(api.POST("/webhooks/{id}/recover", { params: { path }, body })).catch(
      countAgainIfChanged,
    );
    toast.success("Recovery started");
    void refresh();
    if (replay.total > 0) router.push(href(`/webhooks/${webhook.id}/dead-letters?replay=${replay.id}`));
  }

  const radio = (label: string, description: string): ReactNode => (
    <RadioCard
      key={label}
      name="since"
      label={label}
      description={description}
      checked={choice === label}
      onChange={() => setChoice(label)}
    />
  );
  return (
    <ConfirmDialog
      title={`Recover ${webhook.code}?`}
      description={describeRecovery(webhook)}
      confirmLabel="Recover webhook"
      variant="primary"
      disabled={!isComplete || !counts.isSuccess || counts.isFetching}
      onConfirm={recover}
      onClose={onClose}
    >
      {rotation && <HeldWarning rotation={rotation} />}
      <FieldGroup label="Dead letters to replay" className="grid grid-cols-2">
        {presets.map((preset) =>
          radio(preset.label, preset.since ? `Since ${formatShortTime(preset.since)}` : "Every one that is kept"),
        )}
        {radio(CHOSEN, "Pick a date and time")}
      </FieldGroup>
      <div hidden={choice !== CHOSEN}>
        <Field label="Since">
          <Input
            type="datetime-local"
            min="2000-01-01T00:00"
            max="2999-12-31T23:59"
            onChange={({ target }) =>
              setTyped(target.value && target.validity.valid ? new Date(target.value).toISOString() : undefined)
            }
          />
        </Field>
      </div>
      {isComplete && (
        <ReplayCounts query={counts} labels={{ waiting: "Waiting, to send now", deadLetters: "To replay" }} />
      )}
      {oldest && (
        <p className="text-sm text-muted">
          The oldest of these dead letters was published <RelativeTime time={oldest} /> ({formatShortTime(oldest)}).
        </p>
      )}
    </ConfirmDialog>
  );
}
