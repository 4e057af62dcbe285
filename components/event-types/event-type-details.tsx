"use client";

import { Archive, ShieldCheck } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { describeValue, type Schemas, type Value } from "@/components/api-reference/describe-value";
import { BodyFields, FieldList } from "@/components/api-reference/field-list";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/card";
import { Fold, FoldList } from "@/components/ui/fold";
import { Payload } from "@/components/ui/payload";
import { subschemas } from "@/lib/foundation/json-schema/subschemas";
import type { DescribedType } from "./use-event-types";

function describeSchema(text: string): Value {
  const root = JSON.parse(text) as Schemas[string];
  const byRef = [...subschemas(root)].flatMap(([schema, path]) => {
    const refs = [["#", ...path].join("/"), schema.$id, typeof schema.$anchor === "string" && `#${schema.$anchor}`];
    return refs.filter(Boolean).map((ref) => [ref, schema]);
  });
  return describeValue(root, Object.fromEntries(byRef) as Schemas);
}

export function DeprecatedBadge(): ReactNode {
  return (
    <Badge tone="warning" icon={Archive}>
      Deprecated
    </Badge>
  );
}

export function EnforcedBadge(): ReactNode {
  return (
    <Badge tone="success" icon={ShieldCheck}>
      Schema enforced
    </Badge>
  );
}

function Fields({ schema }: { schema: string }): ReactNode {
  const value = useMemo(() => describeSchema(schema), [schema]);
  return (
    <Section title="Fields of its data">
      {value.type === "object" && value.shapes.length > 0 ? (
        <BodyFields value={value} direction="answer" />
      ) : (
        <FieldList fields={[{ ...value, name: "data", required: true }]} direction="answer" />
      )}
      <FoldList>
        <Fold title="JSON Schema">
          <Payload title="Schema" text={schema} />
        </Fold>
      </FoldList>
    </Section>
  );
}

/** What someone who writes a receiver needs to know of a type. `children` stand under its description. */
export function EventTypeDetails({ type, children }: { type: DescribedType; children?: ReactNode }): ReactNode {
  const { name, description, schema, example, deprecated, enforceSchema } = type;
  return (
    <div className="flex flex-col gap-5">
      <div>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <span className="text-xl font-semibold tracking-tight wrap-anywhere">{name}</span>
          {deprecated && <DeprecatedBadge />}
          {enforceSchema && <EnforcedBadge />}
        </p>
        <p className="mt-1 wrap-anywhere whitespace-pre-line text-muted">{description || "Not described yet."}</p>
      </div>
      {children}
      {schema && <Fields schema={schema} />}
      {example ? (
        <Payload title="Example data" text={example} />
      ) : (
        <p className="text-sm text-muted">It has no example yet.</p>
      )}
    </div>
  );
}
