"use client";

import { ChevronLeft } from "lucide-react";
import { useEffect, type ReactNode } from "react";
import { useTenant } from "@/components/shell/tenant-context";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { CodeBlock } from "@/components/ui/code-block";
import { describeValue, type Value } from "./describe-value";
import { exampleRequest } from "./example-request";
import { BodyFields, FieldList } from "./field-list";
import { METHOD_TONES } from "./method-tone";
import { resolve, type Message, type OpenApiDocument, type Operation } from "./openapi-document";
import { focusOperation, OPERATION_TITLE, OperationLink } from "./operation-link";
import { Line, Prose } from "./prose";

const PLACES = { path: "Path", query: "Query", header: "Headers" };

export function OperationDetail({
  document,
  operation,
}: {
  document: OpenApiDocument;
  operation: Operation;
}): ReactNode {
  const { slug } = useTenant();
  useEffect(focusOperation, []);
  const example = exampleRequest(document, operation, { origin: location.origin, tenant: slug });
  const variables = Object.entries(example?.variables ?? {}).map(([name, meaning]) => `\`${name}\` to ${meaning}`);
  const { method, path, summary, description, parameters, requestBody } = operation;
  const { schemas, responses } = document.components;
  const answers = Object.entries(operation.responses).map(([status, answer]) => ({
    status,
    ...resolve(answer, responses),
  }));
  const success = answers.find(({ status }) => status.startsWith("2"));
  const mediaTypes = (message: Message): string => Object.keys(message.content ?? {}).join(", ");
  const bodyOf = ({ content = {} }: Message): Value => describeValue(Object.values(content)[0]?.schema ?? {}, schemas);

  return (
    <article aria-label={summary} className="flex min-w-0 flex-col gap-7">
      <div className="space-y-3">
        <OperationLink operation={null} className="-ml-1 flex items-center gap-0.5 text-sm text-muted md:hidden">
          <ChevronLeft className="size-4" />
          All operations
        </OperationLink>
        <h2 id={OPERATION_TITLE} tabIndex={-1} className="text-lg font-semibold outline-none">
          {summary}
        </h2>
        <p className="flex items-baseline gap-2">
          <Badge code tone={METHOD_TONES[method]}>
            {method}
          </Badge>
          <code className="text-sm wrap-anywhere">{document.servers[0].url + path}</code>
        </p>
        <Prose text={description} />
      </div>
      {example && (
        <div className="space-y-2">
          <CodeBlock title="Example request" nowrap text={example.command} />
          {variables.length > 0 && (
            <p className="text-xs leading-5 text-muted">
              <Line text={`First set ${variables.join("; ")}.`} />
            </p>
          )}
        </div>
      )}
      {Object.entries(PLACES).map(([place, title]) => {
        const fields = parameters
          .filter((parameter) => parameter.in === place)
          .map(({ name, required = false, description, schema }) => ({
            ...describeValue({ description, ...schema }, schemas),
            name,
            required,
          }));
        return (
          fields.length > 0 && (
            <Section key={place} title={title}>
              <FieldList fields={fields} direction="request" />
            </Section>
          )
        );
      })}
      {requestBody && (
        <Section title="Body" description={mediaTypes(requestBody)}>
          <BodyFields value={bodyOf(requestBody)} direction="request" />
        </Section>
      )}
      {success?.content && (
        <Section title="Answer" description={mediaTypes(success)}>
          <BodyFields value={bodyOf(success)} direction="answer" />
        </Section>
      )}
      <Section title="Statuses">
        <dl className="divide-y rounded-lg border text-sm">
          {answers.map(({ status, description = "" }) => (
            <div key={status} className="flex items-baseline gap-3 px-4 py-2">
              <dt className="shrink-0">
                <Badge code tone={status.startsWith("2") ? "success" : "neutral"}>
                  {status === "default" ? "other" : status}
                </Badge>
              </dt>
              <dd className="min-w-0">
                <Line text={description} />
              </dd>
            </div>
          ))}
        </dl>
      </Section>
    </article>
  );
}
