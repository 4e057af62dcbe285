import type { ReactNode } from "react";
import { builtInProfile } from "@/lib/wire/profiles/built-in";
import { READY_MADE } from "@/lib/wire/profiles/ready-made";
import { useProfiles } from "./use-profiles";

const KINDS = ["Custom", "Built in", "Ready-made"] as const;

function kindOfProfile(name: string): (typeof KINDS)[number] {
  return Object.hasOwn(READY_MADE, name) ? "Ready-made" : builtInProfile(name) ? "Built in" : "Custom";
}

/** For a `Select`. The `chosen` one is there even before it has been read. */
export function ProfileOptions({ chosen }: { chosen: string }): ReactNode {
  const profiles = useProfiles();
  const names = [...new Set([...profiles.keys(), chosen])];
  return KINDS.map((kind) => {
    const options = names
      .filter((name) => kindOfProfile(name) === kind)
      .map((name) => (
        <option key={name} value={name}>
          {[name, name !== chosen && profiles.get(name)?.description].filter(Boolean).join(" · ")}
        </option>
      ));
    return (
      options.length > 0 && (
        <optgroup key={kind} label={kind}>
          {options}
        </optgroup>
      )
    );
  });
}
