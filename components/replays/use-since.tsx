"use client";

import { useState, type ReactNode } from "react";
import { RadioCard } from "@/components/ui/choice";
import { Field, FieldGroup } from "@/components/ui/field";
import { formatShortTime } from "@/components/ui/format";
import { Input } from "@/components/ui/input";
import { TIME_PRESETS } from "@/components/ui/time-range";

const CHOSEN = "Another time";

interface Preset {
  label: string;
  since?: string;
}

export function recentPresets(): Preset[] {
  return TIME_PRESETS.map(({ label, hours }) => ({
    label,
    since: new Date(Date.now() - hours * 3_600_000).toISOString(),
  }));
}

interface SinceChoice {
  /** Undefined for a preset without a time, and until a time has been typed. */
  since: string | undefined;
  isComplete: boolean;
  controls: ReactNode;
}

/** How far back an action reaches: one of the presets, of which the first is the default, or a time that is typed. */
export function useSince(legend: string, presetsNow: () => Preset[]): SinceChoice {
  // Fixed when the dialog opens, so that the time which is shown and counted is the one which is sent.
  const [presets] = useState(presetsNow);
  const [choice, setChoice] = useState(presets[0]?.label);
  const [typed, setTyped] = useState<string>();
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
  const controls = (
    <>
      <FieldGroup label={legend} className="grid grid-cols-2">
        {presets.map(({ label, since }) =>
          radio(label, since ? `Since ${formatShortTime(since)}` : "Every one that is kept"),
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
    </>
  );
  return {
    since: choice === CHOSEN ? typed : presets.find(({ label }) => label === choice)?.since,
    isComplete: choice !== CHOSEN || typed !== undefined,
    controls,
  };
}
