import { toId, toText, toTexts } from "./common.ts";
import type { AgentHost, Occasion, Payload } from "./types.ts";

export const cursor: AgentHost = {
  name: "cursor",
  protocol: {
    // Cursor documents no figure, so this is the shortest of any host.
    defaultTimeoutMs: 30_000,
    recognises: (payload) => "cursor_version" in payload || "conversation_id" in payload,
    read: (payload) => ({
      folders: toTexts(payload.workspace_roots),
      session: toText(payload.conversation_id),
      wasBlocked: typeof payload.loop_count === "number" && payload.loop_count > 0,
      id: toId(payload.conversation_id, payload.generation_id, payload.loop_count),
      occasion: occasionOf(payload),
    }),
    block: (reason) => [{ followup_message: reason }],
    allow: () => [{}],
    brief: (text) => [{ additional_context: text }],
  },
  settings: {
    file: ".cursor/hooks.json",
    keys: ["hooks", "stop"],
    startKeys: ["hooks", "sessionStart"],
    isGrouped: false,
    required: { version: 1 },
    timeout: { key: "timeout", unitMs: 1000 },
    hook: (command) => ({ command }),
    // The goal's caps end the loop. Cursor's own would end it after five blocks, without a word.
    stopFields: { loop_limit: null },
  },
  offSwitches: [],
  skillFolder: ".agents/skills",
  signs: [".cursor", ".cursorrules"],
  approval: "Open the repository in Cursor as a trusted workspace.",
};

function occasionOf({ hook_event_name, status, composer_mode }: Payload): Occasion {
  if (toText(hook_event_name)?.toLowerCase() === "sessionstart") return "start";
  if (status === "aborted" || status === "error") return "abort";
  return composer_mode === "plan" ? "plan" : "stop";
}
