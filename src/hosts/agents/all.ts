import { antigravity } from "./antigravity.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { cursor } from "./cursor.ts";
import { gemini } from "./gemini.ts";
import { qwen } from "./qwen.ts";
import type { AgentHost } from "./types.ts";
import { vscode } from "./vscode.ts";

/** The first that recognises a payload sent it. Several imitate Claude Code's, so it comes last. */
export const AGENT_HOSTS: AgentHost[] = [cursor, antigravity, gemini, copilot, codex, qwen, vscode, claude];
