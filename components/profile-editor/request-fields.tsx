import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { RadioCard } from "@/components/ui/choice";
import { Field, FieldError, FieldGroup } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { EditorProps } from "./profile-values";
import { TemplateInput } from "./template-input";

export function BodyFields({ form, values, problemOf }: EditorProps): ReactNode {
  return (
    <>
      <FieldGroup label="Body" className="sm:grid sm:grid-cols-2">
        <RadioCard
          value="data"
          label="The data alone"
          description="Exactly the JSON that you publish"
          {...form.register("bodyKind")}
        />
        <RadioCard
          value="envelope"
          label="An envelope"
          description="JSON of your own around the data"
          {...form.register("bodyKind")}
        />
      </FieldGroup>
      {values.bodyKind === "envelope" && (
        <Field
          label="Envelope"
          hint='It is sent in this order, without the spaces. "{data}" stands for what you publish, and "{timestamp:number}" gives a number without quotes.'
          error={problemOf("body")}
        >
          <TemplateInput
            form={form}
            name="body"
            subject="the envelope"
            rows={7}
            own={{ data: "The JSON that was published, byte for byte." }}
          />
        </Field>
      )}
    </>
  );
}

export function HeaderFields({ form, values, problemOf }: EditorProps): ReactNode {
  const { fields, append, remove } = useFieldArray({ control: form.control, name: "headers" });
  const signatures = Object.fromEntries(
    values.signature.map(({ name }) => [
      name.trim() ? `signatures.${name.trim()}` : "signatures",
      "The signature, as it is written below.",
    ]),
  );
  return (
    <FieldGroup
      label="Headers"
      hint="Put {signatures} where the signature goes. You can also replace Content-Type and User-Agent. Every tenant can read these, so keep credentials in auth configs."
      error={problemOf("headers")}
      className="gap-3 sm:gap-2"
    >
      {fields.map((row, index) => {
        const problem = problemOf(`headers.${index}.value`);
        const marks = problem ? { "aria-invalid": true, "aria-describedby": row.id } : {};
        return (
          <div key={row.id} className="grid grid-cols-[1fr_auto] items-center gap-1.5 sm:grid-cols-[2fr_3fr_auto]">
            <Input
              code
              aria-label={`Header ${index + 1} name`}
              placeholder="X-Event"
              className="max-sm:col-span-2"
              {...form.register(`headers.${index}.name`)}
            />
            <TemplateInput
              form={form}
              name={`headers.${index}.value`}
              subject={`header ${index + 1}`}
              own={signatures}
              attributes={{ "aria-label": `Header ${index + 1} value`, placeholder: "{eventType}", ...marks }}
            />
            <Button
              variant="ghost"
              size="icon"
              icon={X}
              aria-label={`Remove header ${index + 1}`}
              onClick={() => remove(index)}
            />
            {problem && (
              <div className="col-span-full">
                <FieldError id={row.id} message={problem} />
              </div>
            )}
          </div>
        );
      })}
      <Button size="sm" icon={Plus} className="self-start" onClick={() => append({ name: "", value: "" })}>
        Add header
      </Button>
    </FieldGroup>
  );
}
