import { COMMON_REPLIES, COMMON_SETTINGS, commonFacts, toId, transcriptSize } from "./common.ts";
import type { AgentHost } from "./types.ts";

export const claude: AgentHost = {
  name: "claude",
  protocol: {
    defaultTimeoutMs: 600_000,
    recognises: (payload) => payload.hook_event_name === "Stop",
    read: (payload) => ({
      ...commonFacts(payload),
      id: toId(payload.session_id, payload.prompt_id, transcriptSize(payload.transcript_path)),
    }),
    ...COMMON_REPLIES,
  },
  settings: { ...COMMON_SETTINGS, file: ".claude/settings.json", refusesComments: true, onWindows: "bash" },
  offSwitches: [
    {
      files: [".claude/settings.local.json", ".claude/settings.json"],
      keys: ["disableAllHooks"],
      isOff: (value) => value === true,
    },
  ],
  skillFolder: ".claude/skills",
  signs: [".claude", "CLAUDE.md"],
  approval: "Start Claude Code in the repository's root, and trust the folder when it asks.",
};
