"use client";

import { BookOpen } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/choice";
import { Drawer } from "@/components/ui/drawer";
import { plural } from "@/components/ui/format";
import { SearchInput } from "@/components/ui/search-input";
import { DeprecatedBadge, EventTypeDetails } from "./event-type-details";
import { OWN_EVENT_TYPES } from "./own-event-types";
import { groupOf, isPicked, isReserved, pick, unpick } from "./subscriptions";
import { matchesSearch, useEventTypes, type DescribedType } from "./use-event-types";

const SEARCHED_FROM = 8;
/** A tenant that puts ids in its types has thousands. */
const MAX_SHOWN = 300;

interface EventTypePickerProps {
  patterns: string[];
  onChange: (patterns: string[]) => void;
}

/** The catalogue in groups, as another way to write a webhook's patterns. It is left out while the catalogue is empty. */
export function EventTypePicker({ patterns, onChange }: EventTypePickerProps): ReactNode {
  const { isPlatform } = useTenant();
  const catalogue = useEventTypes({ live: false });
  const [search, setSearch] = useState("");
  const [showsDeprecated, setShowsDeprecated] = useState(false);
  const [opened, setOpened] = useState<DescribedType>();
  // A deprecated type that the webhook names stays in view once it is unticked.
  const [initial] = useState(patterns);
  if (!catalogue.data && catalogue.error) {
    return (
      <p className="flex items-center justify-between gap-3 text-xs text-muted">
        The list of types didn&apos;t load.
        <Button size="sm" busy={catalogue.isFetching} onClick={() => void catalogue.refetch()}>
          Load it again
        </Button>
      </p>
    );
  }
  if (!catalogue.data || (catalogue.data.data.length === 0 && !isPlatform)) return null;

  const types = isPlatform ? OWN_EVENT_TYPES : [...catalogue.data.data, ...OWN_EVENT_TYPES];
  const names = types.map(({ name }) => name);
  const named = new Set([...initial, ...patterns].map((pattern) => pattern.toLowerCase()));
  const matches = types.filter((type) => matchesSearch(type, search));
  const offered = matches.filter(
    ({ name, deprecated }) => showsDeprecated || !deprecated || named.has(name.toLowerCase()),
  );
  const groups = Map.groupBy(offered.slice(0, MAX_SHOWN), ({ name }) => groupOf(name));

  const boxFor = (name: string) => ({
    checked: name === "*" ? patterns.includes("*") : isPicked(patterns, name),
    onChange: ({ target }: { target: HTMLInputElement }) =>
      onChange(target.checked ? pick(patterns, name) : unpick(patterns, name, names)),
  });
  return (
    <div role="group" aria-label="Pick types" className="overflow-hidden rounded-lg border">
      <div
        className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 border-b px-3 py-2"
        // Enter in the search box would save the form around it.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      >
        {isPlatform ? (
          <p className="text-sm text-muted">These come from every tenant, and each names its own.</p>
        ) : (
          <Checkbox label="Everything" description="Or tick what you need." {...boxFor("*")} />
        )}
        {catalogue.data.data.length >= SEARCHED_FROM && (
          <SearchInput label="Search types" value={search} onChange={setSearch} className="max-sm:w-full" />
        )}
      </div>
      <div className="max-h-96 divide-y overflow-y-auto">
        {[...groups].map(([prefix, members]) => (
          <div key={prefix} role="group" aria-label={prefix || "Other types"}>
            <div className="bg-sunken px-3 py-2 text-sm font-medium">
              {prefix ? (
                <Checkbox
                  label={prefix}
                  description={
                    isReserved(prefix) && !isPlatform
                      ? "Alerts about your webhooks. Not part of Everything."
                      : "The whole group, and types that join it later."
                  }
                  {...boxFor(prefix)}
                />
              ) : (
                "Other types"
              )}
            </div>
            {members.map((type) => (
              <div key={type.id} className="flex items-start gap-2 py-1.5 pr-2 pl-6 sm:pl-9">
                <div className="min-w-0 flex-1">
                  <Checkbox
                    label={type.name}
                    description={type.description && <span className="line-clamp-2">{type.description}</span>}
                    {...boxFor(type.name)}
                  />
                </div>
                {type.deprecated && <DeprecatedBadge />}
                <Button
                  variant="ghost"
                  size="icon"
                  icon={BookOpen}
                  aria-label={`Read about ${type.name}`}
                  onClick={() => setOpened(type)}
                />
              </div>
            ))}
          </div>
        ))}
        {matches.length === 0 && <p className="p-3 text-sm text-muted">No type matches.</p>}
        {offered.length > MAX_SHOWN && <p className="p-3 text-sm text-muted">Search to find the others.</p>}
        {offered.length < matches.length && (
          <div className="p-2">
            <Button variant="ghost" size="sm" onClick={() => setShowsDeprecated(true)}>
              Show {plural(matches.length - offered.length, "deprecated type")}
            </Button>
          </div>
        )}
      </div>
      {opened && (
        <Drawer title="Event type" onClose={() => setOpened(undefined)}>
          <EventTypeDetails type={opened} />
        </Drawer>
      )}
    </div>
  );
}
