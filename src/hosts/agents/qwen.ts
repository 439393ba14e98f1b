import { COMMON_SETTINGS } from "./common.ts";
import type { AgentHost } from "./types.ts";
import { vscode } from "./vscode.ts";

const FILE = ".qwen/settings.json";

export const qwen: AgentHost = {
  name: "qwen",
  // Its payload is VS Code's with one more field, so both get a reply that either can read.
  protocol: {
    ...vscode.protocol,
    defaultTimeoutMs: 60_000,
    recognises: (payload) => vscode.protocol.recognises(payload) && "last_assistant_message" in payload,
  },
  settings: { ...COMMON_SETTINGS, file: FILE, timeout: { key: "timeout", unitMs: 1 } },
  offSwitches: [{ files: [FILE], keys: ["disableAllHooks"], isOff: (value) => value === true }],
  skillFolder: ".qwen/skills",
  signs: [".qwen", "QWEN.md"],
  approval: "Start Qwen Code in the repository's root, and trust the folder if it asks.",
};
