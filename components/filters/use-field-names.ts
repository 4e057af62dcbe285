import { isRecord } from "@/components/api/merge-values";
import { covers } from "@/components/event-types/subscriptions";
import { useEventTypes } from "@/components/event-types/use-event-types";

const MAX_NAMES = 300;

function namesInExample(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return namesInExample(value[0], path);
  if (!isRecord(value)) return [path];
  return Object.entries(value).flatMap(([name, member]) => namesInExample(member, `${path}.${name}`));
}

function namesInSchema(schema: unknown, path: string): string[] {
  if (isRecord(schema) && schema.items) return namesInSchema(schema.items, path);
  if (!isRecord(schema) || !isRecord(schema.properties)) return [path];
  return Object.entries(schema.properties).flatMap(([name, member]) => namesInSchema(member, `${path}.${name}`));
}

/** The fields that the catalogue knows of the types that these patterns subscribe to. */
export function useFieldNames(patterns: string[]): string[] {
  const names = new Set(["type"]);
  for (const { name, schema, example } of useEventTypes({ live: false }).data?.data ?? []) {
    if (names.size >= MAX_NAMES) break;
    if (!patterns.some((pattern) => covers(pattern, name))) continue;
    const found = [
      namesInSchema(JSON.parse(schema ?? "{}"), "data"),
      namesInExample(JSON.parse(example ?? "{}"), "data"),
    ];
    for (const each of found.flat()) if (each !== "data") names.add(each);
  }
  return [...names].slice(0, MAX_NAMES);
}
