import { requiredText } from "@/lib/foundation/schemas/fields";

const WORDS = String.raw`[\w-]+(\.[\w-]+)*`;
const LONGEST_TYPE = 200;

export const eventType = requiredText(LONGEST_TYPE).regex(
  new RegExp(`^(${WORDS})?$`),
  "Use words of letters, digits, _ and -, with dots between them, such as invoice.paid.",
);

export const publishableType = eventType.refine(
  (type) => !/^hookwright\./i.test(type),
  "Types that start with hookwright. are reserved.",
);

export const subscription = requiredText(LONGEST_TYPE).regex(
  new RegExp(String.raw`^(\*|${WORDS}(\.\*)?)?$`),
  "Use a type such as invoice.paid, a prefix such as invoice.*, or * for all.",
);
