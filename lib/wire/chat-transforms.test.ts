import fc from "fast-check";
import { expect, test } from "vitest";
import { callInSandbox } from "@/lib/foundation/sandbox/sandbox";
import { CHAT_TRANSFORMS } from "./chat-transforms";

const MARKUP = ["@everyone", "@here", "<!channel>", "<@U1>", "<at>All</at>", "{{DATE(", "{", "[a](https://b.test)"];
const piece = fc.oneof(
  fc.constantFrom(...MARKUP, ...'*_~`|\\#>&"\n\0 漢😀', "\ud83d", "- ", "1. ", ":x:"),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const text = fc
  .tuple(fc.array(piece, { maxLength: 4 }), fc.constantFrom(1, 1, 300))
  .map(([pieces, times]) => pieces.join("").repeat(times));
const data = fc.oneof(
  fc.jsonValue(),
  text,
  fc.dictionary(text, fc.oneof(text, fc.array(text)), { maxKeys: 30, size: "max" }),
);
const LONGEST = [..."漢&*"].map((character) => ({
  type: "a_".repeat(100),
  data: Object.fromEntries(Array.from({ length: 40 }, (_, n) => [n + character.repeat(99), character.repeat(999)])),
}));

function within(length: number, shown: string): string {
  expect(shown.trim() !== "" && shown.length <= length && shown.isWellFormed(), shown).toBe(true);
  return shown;
}

/** Each checks a message against its service's documented format and limits, and gives its texts as they would show. */
const SERVICES: Record<string, (json: string) => string[]> = {
  Slack(json) {
    const { text: fallback, mrkdwn, blocks } = JSON.parse(json);
    expect([mrkdwn, blocks.length <= 50]).toEqual([false, true]);
    const texts = blocks.flatMap(({ type, text: title, fields, elements }) => {
      const objects = fields ?? elements ?? [title];
      expect(objects.length).toBeLessThanOrEqual(10);
      expect(objects).toMatchObject(objects.map(() => ({ type: "plain_text", emoji: false })));
      return objects.map((object) => within(type === "header" ? 150 : 2000, object.text));
    });
    expect([fallback, ...texts].join()).not.toMatch(/[<>]|&(?!amp;|lt;|gt;)/);
    return texts;
  },
  "Microsoft Teams"(json) {
    const { type, attachments } = JSON.parse(json);
    expect([type, attachments[0].contentType]).toEqual(["message", "application/vnd.microsoft.card.adaptive"]);
    expect(Math.max(Buffer.byteLength(json), 2 * json.length)).toBeLessThan(28_000);
    const runs = attachments[0].content.body.flatMap(({ inlines }) => inlines);
    expect(runs).toMatchObject(runs.map(() => ({ type: "TextRun" })));
    const texts = runs.map((run) => within(Infinity, run.text));
    expect(texts.join("")).not.toMatch(/<\/?\w|\{\{/);
    return texts;
  },
  Discord(json) {
    const { embeds, ...rest } = JSON.parse(json);
    const [{ title, fields, footer }] = embeds;
    expect([rest, fields.length <= 25]).toEqual([{ allowed_mentions: { parse: [] } }, true]);
    const texts = [
      within(256, title),
      ...fields.flatMap(({ name, value }) => [within(256, name), within(1024, value)]),
    ];
    within(6000, texts.join("") + footer.text);
    for (const each of texts) expect(each.replace(/\\\W|\\_/g, "x")).not.toMatch(/[\\*_~`|<>#[\]:@\n]|^(-|\d+\. )/);
    return texts.map((each) => each.replace(/\\(.)/g, "$1"));
  },
};

test.each(CHAT_TRANSFORMS)(
  "$name gets a readable message within its limits, with no markup",
  async ({ name, source }) => {
    async function textsFor(event: object, edit = (json: string) => json): Promise<string[]> {
      const input = edit(JSON.stringify({ id: "evt_1", timestamp: "2026-09-01T12:00:00.000Z", ...event }));
      const result = await callInSandbox(name, { source, input });
      if ("failure" in result) throw new Error(result.failure.message);
      const texts = SERVICES[name](result.returned.members.get("body")!);
      expect(texts.join()).not.toMatch(/@(everyone|here|channel)/);
      return texts;
    }

    const order = {
      type: "order.paid",
      data: { id: 7, buyer: { first_name: "Zoë" }, items: [{ sku: "A-1" }], note: "" },
    };
    const shown = await textsFor(order, (json) => json.replace(":7", ":12345678901234567890"));
    expect(shown.join(" ").replace(/:?\s+/g, " ")).toContain(
      "order.paid id 12345678901234567890 buyer.first_name Zoë items.0.sku A-1 note (empty)",
    );
    const events = fc.record({ type: fc.constant("a_b_c"), data });
    await fc.assert(
      fc.asyncProperty(events, async (event) => void (await textsFor(event))),
      { seed: 15, numRuns: 40, examples: LONGEST.map((event) => [event] as never) },
    );
  },
);
