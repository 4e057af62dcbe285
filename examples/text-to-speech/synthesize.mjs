// Turns text into audio with a program that reads the text on standard input and writes a WAV file on standard output.
import { execFile } from "node:child_process";

const {
  TTS_COMMAND = "espeak-ng --stdin --stdout",
  TTS_TIMEOUT_SECONDS = "30",
  QUOTA_CHARACTERS = "10000",
} = process.env;
const [program, ...args] = TTS_COMMAND.split(" ");
let charactersLeft = Number(QUOTA_CHARACTERS);

function codeOf(error) {
  if (error.code === "ENOENT") return "synthesis_unavailable";
  return error.killed ? "synthesis_timeout" : "synthesis_failed";
}

/** Resolves with `{ audio }` or `{ errorCode }`. */
export async function synthesize(text) {
  if (!/[\p{L}\p{N}]/u.test(text)) return { errorCode: "content_rejected" };
  if (text.length > charactersLeft) return { errorCode: "quota_exceeded" };
  charactersLeft -= text.length;

  return new Promise((resolve) => {
    const options = { encoding: "buffer", maxBuffer: 256 * 1024 * 1024, timeout: Number(TTS_TIMEOUT_SECONDS) * 1000 };
    const engine = execFile(program, args, options, (error, audio) => {
      if (error) charactersLeft += text.length;
      resolve(error ? { errorCode: codeOf(error) } : { audio });
    });
    // A program that ends without reading is reported above.
    engine.stdin.on("error", () => {}).end(text);
  });
}
