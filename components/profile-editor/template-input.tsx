import { Braces } from "lucide-react";
import { useRef, type ComponentProps, type ReactNode } from "react";
import type { Path } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { Input, Textarea } from "@/components/ui/input";
import { Menu, MenuItem } from "@/components/ui/menu";
import { PLACEHOLDERS } from "@/lib/wire/profiles/placeholders";
import type { EditorProps, ProfileValues } from "./profile-values";

interface TemplateInputProps extends Pick<EditorProps, "form"> {
  name: Path<ProfileValues>;
  /** Completes "Insert a placeholder into …". */
  subject: string;
  /** The placeholders that only this field has, with their meanings. */
  own: Record<string, string>;
  /** Makes it a text area, for an envelope. */
  rows?: number;
  attributes?: ComponentProps<"input">;
}

/** A text with placeholders, and a menu that explains them and puts one at the caret. */
export function TemplateInput({ form, name, subject, own, rows, attributes }: TemplateInputProps): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const control = (): HTMLInputElement => box.current?.querySelector("input, textarea") as HTMLInputElement;
  const usual = Object.entries(PLACEHOLDERS).filter(([placeholder]) => !rows || placeholder !== "brand");
  const meanings = { ...own, ...Object.fromEntries(usual.map(([placeholder, { meaning }]) => [placeholder, meaning])) };

  function insert(placeholder: string): void {
    const element = control();
    element.setRangeText(`{${placeholder}}`, element.selectionStart ?? 0, element.selectionEnd ?? 0, "end");
    form.setValue(name, element.value);
  }

  return (
    <div ref={box} className="relative min-w-0">
      {rows ? (
        <Textarea code rows={rows} className="block pr-9" {...form.register(name)} />
      ) : (
        <Input code className="pr-9" {...attributes} {...form.register(name)} />
      )}
      <Menu
        className="max-w-[min(34rem,calc(100vw-1rem))]"
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          control().focus();
        }}
        trigger={
          <Button
            variant="ghost"
            size="icon"
            icon={Braces}
            title="Insert a placeholder"
            aria-label={`Insert a placeholder into ${subject}`}
            className="absolute top-1 right-1"
          />
        }
      >
        {Object.entries(meanings).map(([placeholder, meaning]) => (
          <MenuItem key={placeholder} textValue={placeholder} onSelect={() => insert(placeholder)}>
            <code className="shrink-0 text-xs sm:w-32">{`{${placeholder}}`}</code>
            <span className="truncate text-xs text-muted">{meaning}</span>
          </MenuItem>
        ))}
      </Menu>
    </div>
  );
}
