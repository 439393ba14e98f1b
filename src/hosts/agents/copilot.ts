import { COMMON_REPLIES, commonFacts, toId, toText } from "./common.ts";
import type { AgentHost } from "./types.ts";

const FILE = ".github/hooks/goalcheck.json";

export const copilot: AgentHost = {
  name: "copilot",
  // It also runs Claude Code's hooks. Those get the same facts in snake case, and the same instant as ISO text.
  protocol: {
    defaultTimeoutMs: 30_000,
    recognises: (payload) => "stopReason" in payload || "stop_reason" in payload,
    read(payload) {
      const session = toText(payload.sessionId ?? payload.session_id);
      const time = typeof payload.timestamp === "string" ? Date.parse(payload.timestamp) : payload.timestamp;
      return { ...commonFacts(payload), session, id: toId(session, time) };
    },
    block: COMMON_REPLIES.block,
    allow: (message) => (message ? [{ type: "progress", message }, {}] : [{}]),
  },
  settings: {
    file: FILE,
    keys: ["hooks", "agentStop"],
    isGrouped: false,
    required: { version: 1 },
    refusesComments: true,
    hook: (command, timeoutSec) => ({ type: "command", command, timeoutSec }),
  },
  offSwitches: [FILE, ".github/copilot/settings.json", ".claude/settings.json"].map((file) => ({
    files: [file],
    keys: ["disableAllHooks"],
    isOff: (value) => value === true,
  })),
  skillFolder: ".agents/skills",
  signs: [".github/copilot-instructions.md", ".github/copilot", ".github/hooks"],
  approval: "Start Copilot CLI here once and trust the folder. Until then `copilot -p` skips the hook silently.",
};
