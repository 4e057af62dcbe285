import type { Media } from "../inbound-events";
import type { JsonPart } from "../json-part";

const MEDIA_TYPES = ["image", "audio", "video", "document", "sticker"];

/** The text and media of a message in Meta's form, which Telnyx passes on too. For an edit, the new ones. */
export function whatsappContent(message: JsonPart): { text: string | null; media: Media[] } {
  const type = message.at("type").text ?? "text";
  const content = message.at(type);
  if (type === "edit") return whatsappContent(content.at("message"));

  const reply = content.at(content.at("type").text ?? "");
  const text =
    content.at("body").text ?? content.at("caption").text ?? content.at("text").text ?? reply.at("title").text;
  const file = { url: content.at("url").text, id: content.at("id").text, contentType: content.at("mime_type").text };
  return { text, media: MEDIA_TYPES.includes(type) ? [file] : [] };
}
