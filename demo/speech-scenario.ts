import type { Scenario } from "./scenario";

const job = (serial: number): object => ({ job: `job_${serial}`, voice: serial % 2 ? "narrator" : "newsreader" });

/** A service that tells its customers when their jobs have finished. Nothing is wrong with it. */
export const SPEECH: Scenario = {
  tenant: { slug: "speech", name: "Example Speech", brand: "Speech", defaultProfile: "callback" },
  ageDays: 40,
  eventsPerHour: 12,
  liveTypes: ["tts.job.failed", "tts.job.completed"],
  eventTypes: [
    {
      name: "tts.job.completed",
      description: "The audio is ready to download.",
      weight: 12,
      data: (serial) => ({
        ...job(serial),
        seconds: 8 + (serial % 240),
        url: `https://audio.example.com/${serial}.mp3`,
      }),
    },
    {
      name: "tts.job.failed",
      description: "The text couldn't be spoken. Nothing was charged.",
      weight: 1,
      data: (serial) => ({ ...job(serial), error: "text_too_long" }),
    },
  ],
  authConfigs: [
    {
      ageDays: 21,
      input: {
        type: "API_KEY",
        name: "Pager token",
        value: "made-up-token-0123456789",
        location: { in: "QUERY", name: "token" },
      },
    },
  ],
  webhooks: [
    {
      ageDays: 38,
      settings: {
        code: "podcast-app",
        description: "Fetches finished episodes",
        url: "https://podcasts.example.com/callbacks/speech",
        events: ["tts.job.*"],
      },
      receiver: { latencyMs: 110 },
    },
    {
      ageDays: 20,
      authConfigs: ["Pager token"],
      settings: {
        code: "on-call",
        description: "Pages whoever is on call",
        url: "https://pager.example.net/alerts",
        events: ["tts.job.failed"],
        profile: "standard",
      },
      receiver: { latencyMs: 260 },
    },
  ],
};
