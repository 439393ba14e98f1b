import { COMMON_REPLIES, COMMON_SETTINGS, commonFacts, toId, toText } from "./common.ts";
import type { AgentHost, Payload } from "./types.ts";

const FILE = ".github/hooks/goalcheck.json";

export const copilot: AgentHost = {
  name: "copilot",
  // It also runs Claude Code's hooks. Those get the same facts in snake case, and the same instant as ISO text.
  protocol: {
    defaultTimeoutMs: 30_000,
    recognises: (payload) => "stopReason" in payload || "stop_reason" in payload || isStart(payload),
    read(payload) {
      const session = toText(payload.sessionId ?? payload.session_id);
      const time = typeof payload.timestamp === "string" ? Date.parse(payload.timestamp) : payload.timestamp;
      return {
        ...commonFacts(payload),
        session,
        id: toId(session, time),
        ...(isStart(payload) && { occasion: "start" }),
      };
    },
    block: COMMON_REPLIES.block,
    allow: (message) => (message ? [{ type: "progress", message }, {}] : [{}]),
    brief: (additionalContext) => [{ additionalContext }],
  },
  settings: {
    ...COMMON_SETTINGS,
    file: FILE,
    keys: ["hooks", "agentStop"],
    startKeys: ["hooks", "sessionStart"],
    isGrouped: false,
    required: { version: 1 },
    refusesComments: true,
    onWindows: { key: "powershell" },
    timeout: { key: "timeoutSec", unitMs: 1000 },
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

/** Its own payloads name no event. */
function isStart(payload: Payload): boolean {
  return "sessionId" in payload && !["stopReason", "stop_hook_active", "hook_event_name"].some((key) => key in payload);
}
