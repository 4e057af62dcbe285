import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useFieldArray } from "react-hook-form";
import { ALGORITHM_NAMES, KEY_NAMES } from "@/components/profiles/signature-words";
import { Button } from "@/components/ui/button";
import { Field, FieldGroup } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { NEW_SIGNATURE, type EditorProps } from "./profile-values";
import { TemplateInput } from "./template-input";

const MAX_SIGNATURES = 4;
const SEPARATORS: Record<string, string> = {
  "": "Only one signature fits",
  ",": "Both, with a comma between",
  " ": "Both, with a space between",
  ", ": "Both, with a comma and a space",
  ";": "Both, with a semicolon between",
};

export function optionsOf(labels: Record<string, string>): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

export function SignatureFields(props: EditorProps): ReactNode {
  const { form, values, problemOf } = props;
  const { fields, append, remove } = useFieldArray({ control: form.control, name: "signature" });
  const [first] = values.signature;
  return (
    <FieldGroup
      label="Signature"
      hint={!first && "Requests aren't signed, and webhooks get no secret."}
      error={problemOf("signature")}
    >
      {fields.map((row, index) => (
        <div
          key={row.id}
          role="group"
          aria-label={`Signature ${index + 1}`}
          className="grid gap-4 rounded-lg border p-4 sm:grid-cols-2"
        >
          <OneSignature {...props} index={index} />
          <Button size="sm" icon={X} className="self-end justify-self-end sm:col-start-2" onClick={() => remove(index)}>
            Remove signature
          </Button>
        </div>
      ))}
      {fields.length < MAX_SIGNATURES && (
        <Button
          size="sm"
          icon={Plus}
          className="self-start"
          onClick={() => append(first ? { ...first, name: `v${fields.length + 1}` } : NEW_SIGNATURE)}
        >
          {first ? "Add another signature" : "Add a signature"}
        </Button>
      )}
    </FieldGroup>
  );
}

function OneSignature({ form, values, problemOf, index }: EditorProps & { index: number }): ReactNode {
  const { register } = form;
  const at = `signature.${index}` as const;
  const { name, separator } = values.signature[index] ?? NEW_SIGNATURE;
  return (
    <>
      {(values.signature.length > 1 || name !== "") && (
        <Field
          label="Signature's name"
          hint={`Headers call it {signatures${name.trim() && `.${name.trim()}`}}.`}
          error={problemOf(`${at}.name`)}
          className="sm:col-span-2"
        >
          <Input code {...register(`${at}.name`)} />
        </Field>
      )}
      <Field
        label="Signed text"
        hint="What goes into the signature, such as {timestamp}.{body}. Spaces count, and \n is a line break."
        error={problemOf(`${at}.content`)}
        className="sm:col-span-2"
      >
        <TemplateInput
          form={form}
          name={`${at}.content`}
          subject="the signed text"
          own={{ body: "The request's body, byte for byte." }}
        />
      </Field>
      <Field label="Algorithm">
        <Select {...register(`${at}.algorithm`)}>{optionsOf(ALGORITHM_NAMES)}</Select>
      </Field>
      <Field label="Key, from the secret" error={problemOf(`${at}.key`)}>
        <Select {...register(`${at}.key`)}>{optionsOf(KEY_NAMES)}</Select>
      </Field>
      <Field label="Encoding">
        <Select {...register(`${at}.encoding`)}>{optionsOf({ hex: "Hex", base64: "Base64" })}</Select>
      </Field>
      <Field label="Written as" hint="Such as sha256={signature}" error={problemOf(`${at}.format`)}>
        <TemplateInput
          form={form}
          name={`${at}.format`}
          subject="the signature's form"
          own={{ signature: "The bare signature, in its encoding." }}
        />
      </Field>
      <Field
        label="While a rotation leaves two secrets"
        hint={
          separator
            ? "Choose this only if receivers try each signature in the header."
            : "The new secret signs. If the receiver refuses that, the request goes again with the old one."
        }
        error={problemOf(`${at}.separator`)}
        className="sm:col-span-2"
      >
        <Select {...register(`${at}.separator`)}>
          {optionsOf({ ...SEPARATORS, [separator]: SEPARATORS[separator] ?? `Both, with "${separator}" between` })}
        </Select>
      </Field>
      {index === values.signature.findIndex((each) => !each.separator) && (
        <Field
          label="Receivers refuse a signature with"
          hint="The statuses after which the old secret is tried."
          error={problemOf("olderSecretStatuses")}
        >
          <Input code {...register("olderSecretStatuses")} />
        </Field>
      )}
    </>
  );
}
