"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "./button";

export function CopyButton({ text, label, labelled }: { text: string; label: string; labelled?: boolean }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast.error("The browser refused to copy. Select the text and copy it by hand.");
    }
  }
  const name = copied ? "Copied" : label;
  return (
    <Button
      variant={labelled ? "secondary" : "ghost"}
      size={labelled ? "sm" : "icon"}
      icon={copied ? Check : Copy}
      aria-label={name}
      title={name}
      onClick={() => void copy()}
    >
      {labelled && name}
    </Button>
  );
}

/** An id or other short value, with a button that copies it. */
export function Copyable({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <span className="-my-1 inline-flex max-w-full items-center gap-0.5 align-middle">
      <code title={text} className="truncate text-xs">
        {text}
      </code>
      <CopyButton text={text} label={`Copy ${label}`} />
    </span>
  );
}
