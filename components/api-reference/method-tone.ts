import type { Tone } from "@/components/ui/badge";

export const METHOD_TONES: Record<string, Tone> = {
  GET: "neutral",
  POST: "accent",
  PATCH: "warning",
  DELETE: "danger",
};
