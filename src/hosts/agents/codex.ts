import { COMMON_REPLIES, COMMON_SETTINGS, commonFacts, toId, transcriptSize } from "./common.ts";
import type { AgentHost } from "./types.ts";

export const codex: AgentHost = {
  name: "codex",
  protocol: {
    defaultTimeoutMs: 600_000,
    recognises: (payload) => "turn_id" in payload,
    read: (payload) => ({
      ...commonFacts(payload),
      id: toId(payload.session_id, payload.turn_id, transcriptSize(payload.transcript_path)),
    }),
    ...COMMON_REPLIES,
  },
  settings: {
    ...COMMON_SETTINGS,
    file: ".codex/hooks.json",
    refusesComments: true,
    onWindows: { key: "commandWindows" },
  },
  offSwitches: ["hooks", "codex_hooks"].map((name) => ({
    files: [".codex/config.toml"],
    keys: ["features", name],
    isOff: (value) => value === false,
  })),
  skillFolder: ".agents/skills",
  signs: [".codex"],
  approval:
    "In Codex, trust the project and approve the hook in /hooks, again whenever it changes. Until then it is skipped silently.",
};
