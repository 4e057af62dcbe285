"use client";

import { Check, Copy } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "./button";

/** Unlike `navigator.clipboard`, this needs no permission from the page around a frame, and no HTTPS. */
function copyByCommand(text: string): boolean {
  let isCopied = false;
  function fill(event: ClipboardEvent): void {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    isCopied = true;
  }
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

export function CopyButton({ text, label, labelled }: { text: string; label: string; labelled?: boolean }): ReactNode {
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      if (!copyByCommand(text)) await navigator.clipboard.writeText(text);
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
