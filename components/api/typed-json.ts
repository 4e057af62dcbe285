import { fieldError } from "./api-error";

/** A request body with JSON that a person typed spliced in as the member `name`, untouched. */
export function withTypedJson(body: object, name: string, typed: string): string {
  const text = typed.trim();
  try {
    JSON.parse(text);
  } catch (error) {
    throw fieldError(name, `This isn't valid JSON. ${(error as Error).message}`);
  }
  const others = JSON.stringify({ ...body, [name]: undefined }).slice(1, -1);
  return `{${others}${others && ","}${JSON.stringify(name)}:${text}}`;
}
