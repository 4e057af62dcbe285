// Ready-made transformations. A webhook keeps its own copy of the source, which its owner may go on to edit.

export interface ChatTransform {
  name: string;
  /** Where in the service to get the URL. */
  urlHint: string;
  source: string;
}

/** Each source ends with these, and has an `escape` of its own. */
const SHARED = String.raw`
// The first 20 values in the data, as [name, value]. With their lengths, that keeps a message within the limits.
function rowsOf(data) {
  const rows = [];
  function visit(value, path) {
    const isObject = typeof value === "object" && value !== null;
    const keys = Array.isArray(value) ? value.slice(0, 21).map((_, index) => index) : isObject ? Object.keys(value) : [];
    if (keys.length === 0) rows.push([fit(path || "data", 60), fit(isObject ? "" : value, 200)]);
    for (const key of keys) {
      if (rows.length > 20) return;
      visit(value[key], ((path ? path + "." : "") + key).slice(0, 61));
    }
  }
  visit(data, "");
  return rows.length > 20 ? [...rows.slice(0, 20), ["…", "More is left out"]] : rows;
}

// One line of plain text, of at most this length once it is escaped. Pass all of an event's text through it.
function fit(value, length) {
  const whole = String(value);
  const line = whole.slice(0, 2 * length).replace(/[\s\x00-\x1f]+/g, " ").trim() || "(empty)";
  for (let end = Math.min(line.length, length); ; end = Math.floor(end * 0.8)) {
    const isCut = end < line.length || whole.length > 2 * length;
    const text = line.slice(0, end).toWellFormed().replace(/@(?=everyone|here|channel|group)/gi, "@\u200b");
    const escaped = escape(text) + (isCut ? "…" : "");
    if (escaped.length <= length) return escaped;
  }
}
`;

const SLACK = String.raw`// Posts each event to a Slack incoming webhook.
function transform(event) {
  const plain = (text) => ({ type: "plain_text", text, emoji: false });
  const title = fit(event.type, 150);
  const fields = rowsOf(event.data).map(([name, value]) => plain(name + "\n" + value));
  const blocks = [{ type: "header", text: plain(title) }];
  // A section holds 10 fields.
  while (fields.length > 0) blocks.push({ type: "section", fields: fields.splice(0, 10) });
  blocks.push({ type: "context", elements: [plain(event.id + " · " + event.timestamp)] });
  return { body: { text: title, mrkdwn: false, blocks } };
}

function escape(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
`;

const TEAMS = String.raw`// Posts each event to a Microsoft Teams workflow, as an Adaptive Card of less than 28 KB.
function transform(event) {
  // Unlike a TextBlock or a FactSet, a TextRun takes no Markdown.
  const line = (...runs) => ({
    type: "RichTextBlock",
    spacing: "Small",
    inlines: runs.map((run) => ({ type: "TextRun", ...run })),
  });
  const body = [
    line({ text: fit(event.type, 150), size: "Large", weight: "Bolder" }),
    ...rowsOf(event.data).map(([name, value]) => line({ text: name + ": ", weight: "Bolder" }, { text: value })),
    line({ text: event.id + " · " + event.timestamp, size: "Small", isSubtle: true }),
  ];
  const content = { $schema: "http://adaptivecards.io/schemas/adaptive-card.json", type: "AdaptiveCard", version: "1.4", body };
  return { body: { type: "message", attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }] } };
}

// An invisible space breaks up tags such as <at>, and functions such as {{DATE(…)}}.
function escape(text) {
  return text.replace(/<|\{(?=\{)/g, "$&\u200b");
}
`;

const DISCORD = String.raw`// Posts each event to a Discord webhook, as an embed of less than 6,000 characters.
function transform(event) {
  const embed = {
    title: fit(event.type, 150),
    fields: rowsOf(event.data).map(([name, value]) => ({ name, value, inline: value.length <= 40 })),
    footer: { text: event.id },
    timestamp: event.timestamp,
  };
  return { body: { embeds: [embed], allowed_mentions: { parse: [] } } };
}

// Markdown, links, mentions and numbered lists.
function escape(text) {
  return text.replace(/[\\*_~\x60|<>#[\]:@-]/g, "\\$&").replace(/^(\d+)\.(?= )/, "$1\\.");
}
`;

export const CHAT_TRANSFORMS: ChatTransform[] = [
  {
    name: "Slack",
    urlHint: "In your Slack app, open Incoming Webhooks and add one for the channel.",
    source: SLACK + SHARED,
  },
  {
    name: "Microsoft Teams",
    urlHint: "In the channel's Workflows, add the template that posts webhook alerts to a channel.",
    source: TEAMS + SHARED,
  },
  {
    name: "Discord",
    urlHint: "In the channel's settings, open Integrations and make a webhook.",
    source: DISCORD + SHARED,
  },
];
