import { COMMON_REPLIES, COMMON_SETTINGS, commonFacts, toId } from "./common.ts";
import type { AgentHost } from "./types.ts";

const FILE = ".github/hooks/goalcheck-vscode.json";

export const vscode: AgentHost = {
  name: "vscode",
  // It also runs the hooks of Claude Code and Copilot CLI.
  protocol: {
    defaultTimeoutMs: 30_000,
    recognises: (payload) => payload.hook_event_name === "Stop" && "timestamp" in payload,
    read: (payload) => ({ ...commonFacts(payload), id: toId(payload.session_id, payload.timestamp) }),
    ...COMMON_REPLIES,
    // It reads only the inner decision. The outer one is for hosts whose payload looks the same.
    block: (reason) => [
      { decision: "block", reason, hookSpecificOutput: { hookEventName: "Stop", decision: "block", reason } },
    ],
  },
  settings: {
    ...COMMON_SETTINGS,
    file: FILE,
    isGrouped: false,
    required: { version: 1 },
    onWindows: { key: "windows" },
  },
  offSwitches: [{ files: [".vscode/settings.json"], keys: ["chat.useHooks"], isOff: (value) => value === false }],
  skillFolder: ".agents/skills",
  signs: [FILE],
  approval: "Open the repository in VS Code as a trusted workspace.",
};
