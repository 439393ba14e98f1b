import { COMMON_REPLIES, COMMON_SETTINGS, commonFacts, toId } from "./common.ts";
import type { AgentHost } from "./types.ts";

const FILE = ".gemini/settings.json";

export const gemini: AgentHost = {
  name: "gemini",
  protocol: {
    defaultTimeoutMs: 60_000,
    recognises: (payload) => payload.hook_event_name === "AfterAgent",
    read: (payload) => ({ ...commonFacts(payload), id: toId(payload.session_id, payload.timestamp) }),
    ...COMMON_REPLIES,
  },
  settings: {
    ...COMMON_SETTINGS,
    file: FILE,
    keys: ["hooks", "AfterAgent"],
    // Any higher exit code blocks, so a teammate without goalcheck (127) could never stop.
    suffixes: { posix: " || exit 1", any: "; exit 0" },
    timeout: { key: "timeout", unitMs: 1 },
  },
  offSwitches: [
    { files: [FILE], keys: ["hooksConfig", "enabled"], isOff: (value) => value === false },
    { files: [FILE], keys: ["hooksConfig", "disabled"], isOff: (names) => String(names).includes("goalcheck") },
  ],
  skillFolder: ".agents/skills",
  signs: [".gemini", "GEMINI.md"],
  approval: "Start Gemini CLI in the repository's root, and trust the folder when it asks.",
};
