"use client";

import { Search } from "lucide-react";
import { useEffect, useEffectEvent, useState, type ReactNode } from "react";
import { cn } from "./class-names";
import { Input } from "./input";

interface SearchInputProps {
  label: string;
  value: string;
  /** Called with the trimmed text once typing pauses. */
  onChange: (value: string) => void;
  className?: string;
}

export function SearchInput({ label, value, onChange, className }: SearchInputProps): ReactNode {
  const [draft, setDraft] = useState({ text: value, of: value });
  if (draft.of !== value) setDraft({ text: draft.text.trim() === value ? draft.text : value, of: value });
  const report = useEffectEvent((text: string) => text !== value && onChange(text));
  useEffect(() => {
    const timer = setTimeout(() => report(draft.text.trim()), 300);
    return () => clearTimeout(timer);
  }, [draft.text]);

  return (
    <div className={cn("relative", className)}>
      <Search className="pointer-events-none absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={200}
        className="h-8 pl-8"
        value={draft.text}
        onChange={(event) => setDraft({ text: event.target.value, of: value })}
      />
    </div>
  );
}
