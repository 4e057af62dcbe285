"use client";

import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useId, useState, type KeyboardEvent, type ReactNode } from "react";

export interface PickOption {
  href: string;
  icon: ReactNode;
  label: string;
  detail?: string;
  end?: ReactNode;
}

interface PickListProps {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  options: readonly PickOption[];
  /** The options don't answer the text yet. Enter then waits for them, so that paste-and-Enter works. */
  pending: boolean;
  /** Stands below the options, or in their place. */
  note?: ReactNode;
  onPick: (href: string) => void;
}

/** A text box over a list of places to go. The focus stays in the box while the arrow keys move through the list. */
export function PickList({
  label,
  placeholder,
  text,
  onText,
  options,
  pending,
  note,
  onPick,
}: PickListProps): ReactNode {
  const id = useId();
  const [position, setPosition] = useState(0);
  const [enteredFor, setEnteredFor] = useState<string>();
  const active = Math.min(position, options.length - 1);
  const pickActive = useEffectEvent(() => options[active] && onPick(options[active].href));
  useEffect(() => {
    if (enteredFor === text && !pending) pickActive();
  }, [enteredFor, text, pending]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      setEnteredFor(text);
    }
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || options.length === 0) return;
    event.preventDefault();
    const next = (active + step + options.length) % options.length;
    setPosition(next);
    document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <div className="flex shrink-0 items-center gap-2.5 border-b px-3.5">
        <Search className="size-4 shrink-0 text-muted" />
        <input
          role="combobox"
          aria-label={label}
          aria-autocomplete="list"
          aria-expanded={options.length > 0}
          aria-controls={id}
          aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
          placeholder={placeholder}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          maxLength={300}
          className="h-11 min-w-0 flex-1 text-sm outline-none placeholder:text-muted pointer-coarse:text-lg"
          value={text}
          onChange={({ target }) => {
            onText(target.value);
            setPosition(0);
            setEnteredFor(undefined);
          }}
          onKeyDown={onKeyDown}
        />
      </div>
      <div
        id={id}
        role="listbox"
        aria-label={label}
        hidden={options.length === 0}
        className="max-h-96 overflow-y-auto p-1"
      >
        {options.map((option, index) => (
          <div
            key={option.href}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            className="flex min-h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 py-1.5 aria-selected:bg-hover"
            onPointerMove={() => setPosition(index)}
            onClick={() => onPick(option.href)}
          >
            {option.icon}
            <span className="min-w-0 flex-1">
              <span className="block truncate text-sm font-medium">{option.label}</span>
              {option.detail && <span className="block truncate font-mono text-xs text-muted">{option.detail}</span>}
            </span>
            {option.end}
          </div>
        ))}
      </div>
      <p role="status" className="px-3.5 py-3 text-xs wrap-anywhere text-muted empty:p-0">
        {note}
      </p>
    </>
  );
}
