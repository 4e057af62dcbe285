import { z } from "zod";
import { parseDestination } from "@/lib/egress/destination-url";
import { requiredText } from "@/lib/foundation/schemas/fields";

const WORDS = String.raw`[\w-]+([./:][\w-]+)*`;
const MAX_TYPE_LENGTH = 200;

const eventType = requiredText(MAX_TYPE_LENGTH).regex(
  new RegExp(`^(${WORDS})?$`),
  "Use words of letters, digits, _ and -, with a dot, / or : between them, such as invoice.paid or orders/create.",
);

export const publishableType = eventType.refine(
  (type) => !/^hookwright[./:]/i.test(type),
  "Types that start with the word hookwright are reserved.",
);

export const subscription = requiredText(MAX_TYPE_LENGTH).regex(
  new RegExp(String.raw`^(\*|${WORDS}([./:]\*)?)?$`),
  "Use a type such as invoice.paid, a prefix such as invoice.* or orders/*, or * for all.",
);

export const destinationUrl = z.string().transform((typed, context) => {
  const destination = parseDestination(typed);
  if (destination.ok) return destination.url;
  context.addIssue({ code: "custom", message: destination.problem });
  return z.NEVER;
});

export const broughtSecret = requiredText(512).meta({ description: "A secret that the receiver already has." });
