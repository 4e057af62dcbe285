import { Upload } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FieldGroup } from "@/components/ui/field";
import { LOGO_TYPES, logoProblem, logoTypeOf, MAX_LOGO_BYTES } from "@/lib/accounts/branding/branding-rules";

interface LogoFieldProps {
  /** An address or a data URL. Empty for none. */
  logo: string;
  error: string | undefined;
  onChange: (logo: string) => void;
  onRefuse: (message: string) => void;
}

async function toDataUrl(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.slice(0, MAX_LOGO_BYTES + 1).arrayBuffer());
  const problem = logoProblem(bytes);
  if (problem) throw new Error(problem);
  await createImageBitmap(new Blob([bytes])).catch(() =>
    Promise.reject(new Error("This image is damaged, and can't be shown.")),
  );
  return `data:${logoTypeOf(bytes)};base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`;
}

export function LogoField({ logo, error, onChange, onRefuse }: LogoFieldProps): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <FieldGroup
      label="Logo"
      hint={`PNG, JPEG or WebP, up to ${MAX_LOGO_BYTES / 1024} KiB. Check it in both previews.`}
      error={error}
      className="flex-row items-center"
    >
      <input
        ref={picker}
        type="file"
        hidden
        accept={LOGO_TYPES.join()}
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) toDataUrl(file).then(onChange, (refusal: Error) => onRefuse(refusal.message));
          // Otherwise choosing the same file again would be no change.
          target.value = "";
        }}
      />
      <Button icon={Upload} onClick={() => picker.current?.click()}>
        {logo ? "Replace logo" : "Choose a logo"}
      </Button>
      {logo && (
        <Button variant="ghost" onClick={() => onChange("")}>
          Remove logo
        </Button>
      )}
    </FieldGroup>
  );
}
