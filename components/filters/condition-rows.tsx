import { Plus, X } from "lucide-react";
import { useId, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/input";
import { COMPARISONS, takesList, takesValue, valueToJson, type Condition } from "./conditions";
import { useFieldNames } from "./use-field-names";

interface ConditionRowsProps {
  conditions: Condition[];
  onChange: (conditions: Condition[]) => void;
  patterns: string[];
}

/** Such as 1,000, which no number is over or under. */
function isOrderedAsText({ field, comparison, value }: Condition): boolean {
  return (
    /^\$[gl]t/.test(comparison) && /^\s*data/.test(field) && /^[^"]/.test(value) && valueToJson(value).startsWith('"')
  );
}

export function ConditionRows({ conditions, onChange, patterns }: ConditionRowsProps): ReactNode {
  const listId = useId();
  const names = useFieldNames(patterns);
  return (
    <>
      {conditions.map((condition, index) => {
        const label = `Condition ${index + 1}`;
        const change = (part: Partial<Condition>): void => onChange(conditions.with(index, { ...condition, ...part }));
        return (
          <div
            key={index}
            className="grid grid-cols-[8rem_minmax(0,1fr)_auto] items-center gap-2 max-sm:mb-2 sm:grid-cols-[minmax(0,1fr)_8rem_minmax(0,1fr)_auto]"
          >
            <Input
              code
              aria-label={`${label} field`}
              list={listId}
              placeholder="data.amount"
              className="max-sm:col-span-full"
              value={condition.field}
              onChange={({ target }) => change({ field: target.value })}
            />
            <Select
              aria-label={`${label} comparison`}
              value={condition.comparison}
              onChange={({ target }) => change({ comparison: target.value as Condition["comparison"] })}
            >
              {Object.entries(COMPARISONS).map(([comparison, words]) => (
                <option key={comparison} value={comparison}>
                  {words}
                </option>
              ))}
            </Select>
            {takesValue(condition) ? (
              <Input
                code
                aria-label={`${label} value`}
                placeholder={takesList(condition.comparison) ? "VN, PH" : "100"}
                value={condition.value}
                onChange={({ target }) => change({ value: target.value })}
              />
            ) : (
              <span />
            )}
            <Button
              variant="ghost"
              size="icon"
              icon={X}
              aria-label={`Remove condition ${index + 1}`}
              onClick={() => onChange(conditions.toSpliced(index, 1))}
            />
            {isOrderedAsText(condition) && (
              <p className="col-span-full text-xs text-warning">This is compared as text. Write a number as 1000.5.</p>
            )}
          </div>
        );
      })}
      <datalist id={listId}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Button
        size="sm"
        icon={Plus}
        className="self-start"
        onClick={() => onChange([...conditions, { field: "", comparison: "$eq", value: "" }])}
      >
        Add condition
      </Button>
    </>
  );
}
