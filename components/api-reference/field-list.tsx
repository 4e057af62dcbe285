import type { ReactNode } from "react";
import { Fold, FoldList } from "@/components/ui/fold";
import type { Field, Shape, Value } from "./describe-value";
import { InlineCode, Line } from "./prose";

/** A request marks what must be sent. An answer marks the few fields that it may leave out. */
type Direction = "request" | "answer";

function FieldRow({
  field,
  direction,
  open = false,
}: {
  field: Field;
  direction: Direction;
  open?: boolean;
}): ReactNode {
  const { name, type, required, description, deprecated, choices, limits, shapes } = field;
  return (
    <li className="space-y-1.5 px-4 py-2.5 text-sm">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <code className="font-semibold wrap-anywhere">{name}</code>
        <span className="text-xs text-muted">{type}</span>
        {direction === "request" && required && <span className="text-xs font-medium text-warning">required</span>}
        {direction === "answer" && !required && <span className="text-xs text-muted italic">may be absent</span>}
        {deprecated && <span className="text-xs font-medium text-warning">deprecated</span>}
      </div>
      {description && (
        <p className="wrap-anywhere">
          <Line text={description} />
        </p>
      )}
      {choices.length > 0 && (
        <p className="flex flex-wrap items-baseline gap-1 text-xs text-muted">
          {choices.length > 1 ? "One of" : "Always"}
          {choices.map((choice) => (
            <InlineCode key={choice}>{choice}</InlineCode>
          ))}
        </p>
      )}
      {limits.length > 0 && (
        <p className="text-xs leading-5 text-muted">
          <Line text={limits.join(" · ")} />
        </p>
      )}
      {shapes.length > 0 && <FoldedShapes shapes={shapes} direction={direction} open={open} />}
    </li>
  );
}

function ShapeFields({ shape, direction }: { shape: Shape; direction: Direction }): ReactNode {
  return (
    <ul className="-mx-4 -mt-2 -mb-5 divide-y border-t">
      {shape.fields().map((field) => (
        <FieldRow key={field.name} field={field} direction={direction} />
      ))}
    </ul>
  );
}

function FoldedShapes({
  shapes,
  direction,
  open,
}: {
  shapes: Shape[];
  direction: Direction;
  open: boolean;
}): ReactNode {
  return (
    <FoldList>
      {shapes.map((shape, index) => (
        <Fold
          key={index}
          title={(shapes.length > 1 && shape.label) || "Fields"}
          summary={shape.names.join(", ")}
          defaultOpen={open && !index}
        >
          <ShapeFields shape={shape} direction={direction} />
        </Fold>
      ))}
    </FoldList>
  );
}

export function FieldList({ fields, direction }: { fields: Field[]; direction: Direction }): ReactNode {
  return (
    <ul className="divide-y rounded-lg border">
      {fields.map((field) => (
        <FieldRow key={field.name} field={field} direction={direction} open={field.name === "data"} />
      ))}
    </ul>
  );
}

/** A whole request body or answer. */
export function BodyFields({ value, direction }: { value: Value; direction: Direction }): ReactNode {
  const [first, ...others] = value.shapes;
  if (!first) return value.description && <p className="text-sm">{value.description}</p>;
  if (others.length > 0) return <FoldedShapes shapes={value.shapes} direction={direction} open />;
  return <FieldList fields={first.fields()} direction={direction} />;
}
