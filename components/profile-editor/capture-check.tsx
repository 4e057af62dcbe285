import { useState, type ReactNode } from "react";
import { ApiError } from "@/components/api/api-error";
import { accountApi, dataOf, type Schemas } from "@/components/api/client";
import { isSame } from "@/components/api/merge-values";
import { useApiForm } from "@/components/api/use-api-form";
import { withEscapes } from "@/components/profiles/signature-words";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Card } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { Field } from "@/components/ui/field";
import { Input, PasswordInput, Textarea } from "@/components/ui/input";
import { bodyOf, readValues, type EditorProps, type ProfileValues } from "./profile-values";

type Report = Schemas["ProfileCheck"];

const EXAMPLE = 'POST /hooks HTTP/1.1\nContent-Type: application/json\nX-Signature: 5f2b…\n\n{"id":1042}';

function formatOf({ bodyKind, body, headers, signature, secret }: ProfileValues): object {
  return { bodyKind, body, headers, signature, secret };
}

export function CaptureCheck({ form: editor, values }: Omit<EditorProps, "problemOf">): ReactNode {
  const [result, setResult] = useState<{ report: Report; of: object }>();
  const form = useApiForm({ capture: { request: "", secret: "", url: "" } }, async ({ capture }) => {
    setResult(undefined);
    const now = structuredClone(editor.getValues());
    if (Object.keys(readValues(now).problems).length > 0) throw new ApiError(422, "Mend the profile's fields first.");
    const { body, headers, signature, secret } = bodyOf(now);
    const call = accountApi.POST("/platform/profiles/check", { body: { body, headers, signature, secret, capture } });
    setResult({ report: await dataOf(call), of: formatOf(now) });
  });
  const { register, errorOf } = form;

  function adopt({ index, content, algorithm, encoding, key }: NonNullable<Report["suggestion"]>): void {
    editor.setValue(`signature.${index}.content`, withEscapes(content));
    editor.setValue(`signature.${index}.algorithm`, algorithm);
    editor.setValue(`signature.${index}.encoding`, encoding);
    editor.setValue(`signature.${index}.key`, key);
  }

  return (
    <Card
      title="Check it against your old sender"
      description="Paste a request that it made, of any age. Neither that nor the secret is stored."
    >
      <form noValidate onSubmit={form.submit} onChange={() => setResult(undefined)} className="flex flex-col gap-4">
        <Field
          label="Captured request"
          hint="Its headers, then its body: raw HTTP, or as a log, a browser or a request bin shows them."
          error={errorOf("capture.request")}
        >
          <Textarea code rows={7} placeholder={EXAMPLE} {...register("capture.request")} />
        </Field>
        <Field label="Its secret" error={errorOf("capture.secret")}>
          <PasswordInput code {...register("capture.secret")} />
        </Field>
        {values.signature.some(({ content }) => /\{ *url *\}/i.test(content)) && (
          <Field label="The URL that it went to" hint="Exactly as it was signed." error={errorOf("capture.url")}>
            <Input code inputMode="url" {...register("capture.url")} />
          </Field>
        )}
        <Button type="submit" busy={form.busy} className="self-start">
          Check the signature
        </Button>
        {form.failure && <Callout tone="danger">{form.failure}</Callout>}
        {result &&
          (isSame(result.of, formatOf(values)) ? (
            <Findings report={result.report} onAdopt={adopt} />
          ) : (
            <Callout>The profile has changed. Check it again.</Callout>
          ))}
      </form>
    </Card>
  );
}

interface FindingsProps {
  report: Report;
  onAdopt: (suggestion: NonNullable<Report["suggestion"]>) => void;
}

function Findings({ report: { matches, problems, signedText, suggestion, notes }, onAdopt }: FindingsProps): ReactNode {
  const paragraphs = (texts: string[]): ReactNode =>
    texts.map((text) => (
      <p key={text} className="mt-1 wrap-anywhere">
        {text}
      </p>
    ));
  return (
    <>
      {matches ? (
        <Callout tone="success" title="This profile reproduces the signature" />
      ) : (
        <Callout tone="danger" title="This profile doesn't reproduce the signature">
          {paragraphs(problems)}
          {suggestion && (
            <Button size="sm" className="mt-2" onClick={() => onAdopt(suggestion)}>
              Sign that way
            </Button>
          )}
        </Callout>
      )}
      {signedText !== null && <CodeBlock title="What this profile signs" text={signedText} />}
      {notes.length > 0 && (
        <Callout tone="warning" title="Other differences">
          {paragraphs(notes)}
        </Callout>
      )}
    </>
  );
}
